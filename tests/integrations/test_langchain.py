import asyncio
from operator import itemgetter

import pytest
from langchain_core.documents import Document
from langchain_core.language_models import FakeListChatModel
from langchain_core.output_parsers import StrOutputParser
from langchain_core.runnables import RunnablePassthrough
from langchain_core.tracers.run_collector import RunCollectorCallbackHandler

from veridic import VeridicError
from veridic.integrations.langchain import VeridicRunnable

RIGHT, WRONG = "The Corvin bridge opened in 1971.", "The Corvin bridge opened in 1975."


def test_it_corrects_the_answer_of_a_retrieval_chain_and_cites_the_document(checker):
    documents = [Document(RIGHT, metadata={"source": "bridges.pdf", "score": 0.9, "tags": {"x"}})]
    model = FakeListChatModel(responses=[WRONG])
    chain = (
        RunnablePassthrough.assign(context=lambda _: documents)
        | RunnablePassthrough.assign(answer=itemgetter("input") | model | StrOutputParser())
        | VeridicRunnable(checker)
    )
    report = chain.invoke({"input": "When did the Corvin bridge open?"})
    assert (report.question, report.final_answer) == ("When did the Corvin bridge open?", RIGHT)
    assert report.claims[0].evidence[0].source == "bridges.pdf"
    assert WRONG in report.to_json()


def test_it_follows_a_chat_model_directly_and_when_streamed(tmp_path):
    (tmp_path / "bridge.md").write_text(RIGHT)
    chain = FakeListChatModel(responses=[WRONG]) | VeridicRunnable(sources=tmp_path, verifier="nli")
    assert chain.invoke("When?").final_answer == RIGHT
    assert [report.final_answer for report in chain.stream("When?")] == [RIGHT]


def test_batches_async_calls_and_callbacks_work(checker):
    step, runs = VeridicRunnable(checker), RunCollectorCallbackHandler()
    cases = [{"answer": answer, "contexts": [RIGHT]} for answer in (RIGHT, WRONG)]
    assert [report.verdict for report in step.batch(cases, {"callbacks": [runs]})] == ["SUPPORTED", "CORRECTED"]
    assert [run.name for run in runs.traced_runs] == ["Veridic", "Veridic"]
    assert asyncio.run(step.ainvoke(cases[0])).passed


def test_an_answer_under_another_key_is_an_error(checker):
    with pytest.raises(VeridicError, match="keys are: question, reply"):
        VeridicRunnable(checker).invoke({"question": "When?", "reply": WRONG})
