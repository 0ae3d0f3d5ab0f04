# The models that Veridic fetches. The first file of each holds its weights.
# A download that does not match its SHA-256 is never used.
format: 1
models:
  language:
    name: en_core_web_sm
    source: conda-forge
    revision: 3.8.0
    licence: MIT
    megabytes: 13
    files:
      noarch/spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda: 27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121
  embedder:
    name: sentence-transformers/all-MiniLM-L6-v2
    source: huggingface
    revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
    licence: Apache-2.0
    megabytes: 91
    files:
      model.safetensors: 53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db
      config.json: 953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41
      tokenizer.json: be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037
  nli:
    name: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli
    source: huggingface
    revision: 6f5cf0a2b59cabb106aca4c287eed12e357e90eb
    licence: MIT
    megabytes: 378
    files:
      model.safetensors: 06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707
      config.json: a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57
      tokenizer.json: 05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202
  # This revision and hash are the ones that several public projects pin. We have not had the file itself.
  gguf:
    name: Qwen/Qwen2.5-1.5B-Instruct-GGUF
    source: huggingface
    revision: 91cad51170dc346986eccefdc2dd33a9da36ead9
    licence: Apache-2.0
    megabytes: 1117
    files:
      qwen2.5-1.5b-instruct-q4_k_m.gguf: 6a1a2eb6d15622bf3c96857206351ba97e1af16c30d7a74ee38970e434e9407e
