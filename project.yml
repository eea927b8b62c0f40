title: "spacy_hiercoref"
description: >-
  Trains and measures the coreference model. Run `assets` once and then `run train` to rebuild the weights that ship,
  or `run train-own . --vars.train FILE --vars.dev FILE` to train on your own corpus. See docs/training.md.

vars:
  # The folder that holds the public corpora. `assets` always fills assets/, and never touches another.
  corpora: "assets"
  config: "configs/shipped.cfg"
  model: "en_core_web_sm"
  seed: 0
  # Your own corpus: a file or folder each, in any format that `hiercoref convert` reads.
  train: "assets/own/train"
  dev: "assets/own/dev"
  # "nothing", "shipped", or the folder of a trained model.
  start_from: "shipped"
  own_config: "spacy_hiercoref/training/defaults.cfg"
  # The pipeline that `package` builds a wheel of, which installs as en_<name>.
  pipeline: "training/own"
  name: "hiercoref"
  version: "0.0.1"

directories: ["assets", "assets/sources", "assets/tne", "assets/re-docred", "corpus", "training", "packages"]

assets:
  - dest: "assets/gum"
    description: "GUM and OntoGUM. Annotations CC BY 4.0; some texts are non-commercial."
    git: {repo: "https://github.com/amir-zeldes/gum", branch: "V11.1.0", path: ""}
  - dest: "assets/litbank"
    description: "LitBank. CC BY 4.0."
    git: {repo: "https://github.com/dbamman/litbank", branch: "master", path: ""}
  - dest: "assets/litbank-quotations"
    description: "LitBank's quotations, with their speakers. CC BY 4.0."
    git: {repo: "https://github.com/dbamman/litbank", branch: "master", path: "quotations"}
  - dest: "assets/gap-coreference"
    description: "GAP. Apache 2.0."
    git: {repo: "https://github.com/google-research-datasets/gap-coreference", branch: "master", path: ""}
  - dest: "assets/tne/data"
    description: "TNE. MIT; texts from Wikinews, CC BY 2.5."
    git: {repo: "https://github.com/yanaiela/TNE", branch: "main", path: "data"}
  - dest: "assets/re-docred/data"
    description: "Re-DocRED. MIT; texts from Wikipedia."
    git: {repo: "https://github.com/tonytan48/Re-DocRED", branch: "main", path: "data"}
  - dest: "assets/ecb-plus"
    description: "ECB+. Annotations CC BY 3.0."
    git: {repo: "https://github.com/shanybar/event_entity_coref_ecb_plus", branch: "master", path: "data/interim/cybulska_setup"}
  - dest: "assets/canard"
    description: "CANARD. CC BY-SA 4.0."
    git: {repo: "https://github.com/aagohary/canard", branch: "master", path: ""}
  - dest: "assets/cast"
    description: "TREC CAsT. MIT."
    git: {repo: "https://github.com/daltonj/treccastweb", branch: "master", path: ""}
  - dest: "assets/ikat"
    description: "TREC iKAT. MIT."
    git: {repo: "https://github.com/irlabamsterdam/iKAT", branch: "main", path: ""}
  - dest: "assets/mtrag"
    description: "MTRAG. Apache 2.0."
    git: {repo: "https://github.com/IBM/mt-rag-benchmark", branch: "main", path: ""}
  - dest: "assets/gecor"
    description: "GECOR. CC BY 4.0."
    git: {repo: "https://github.com/terryqj0107/GECOR", branch: "master", path: ""}
  - dest: "assets/winobias"
    description: "WinoBias, for measuring only. MIT."
    git: {repo: "https://github.com/uclanlp/corefBias", branch: "master", path: "WinoBias/wino/data/conll_format"}
  - dest: "assets/sources/quadrama+gerdracor-coref@3e6f6bbbb538.tar.gz"
    description: "GerDraCor-Coref. CC0."
    url: "https://codeload.github.com/quadrama/gerdracor-coref/tar.gz/3e6f6bbbb538"
    extra: true
  - dest: "assets/sources/gastonbujia+pln-uba-2019@0a8587cfda04.tar.gz"
    description: "A copy of AnCora 3.0.1. CC BY 4.0 in Universal Dependencies; ODbL here."
    url: "https://codeload.github.com/gastonbujia/pln-uba-2019/tar.gz/0a8587cfda04"
    extra: true
  - dest: "assets/sources/lattice-8094+fr-litbank@4b197890473b.tar.gz"
    description: "fr-litbank. CC BY-SA."
    url: "https://codeload.github.com/lattice-8094/fr-litbank/tar.gz/4b197890473b"
    extra: true
  - dest: "assets/sources/ltgoslo+NARC@276950354ad2.tar.gz"
    description: "NARC. CC0; the texts may not be republished on their own."
    url: "https://codeload.github.com/ltgoslo/NARC/tar.gz/276950354ad2"
    extra: true
  - dest: "assets/sources/andreasvc+openboek@23f79692e336.tar.gz"
    description: "OpenBoek. CC BY 4.0."
    url: "https://codeload.github.com/andreasvc/openboek/tar.gz/23f79692e336"
    extra: true

workflows:
  train: [convert, parse, fit, fit-speakers, evaluate]
  train-accurate: [convert, parse, fit-accurate, evaluate-accurate]
  train-accurate-languages: [convert, convert-languages, fit-accurate-languages]
  reproduce: [convert, parse, experiments]
  # The rewriter and the wording are measured as they are fitted, so this fits them again.
  report:
    [convert, parse, fit-wording, fit-rewriter, report-accuracy, report-speed, report-jobs, experiments,
     convert-languages, report-languages]
  train-own: [fit-own, evaluate-own]

# No step lists outputs, so none is ever skipped on a stale checksum. The parse cache is what makes a second run short.
# Write a path that may have spaces as `[ path ]`, for scripts/grouped.py. Quotes do not work on Windows.
commands:
  - name: convert
    help: "Split the public corpora into JSON Lines files in corpus/, with the model-labelled texts and chats."
    script:
      - "python scripts/grouped.py scripts/convert_corpora.py [ ${vars.corpora} ] corpus"
      - "python scripts/patterns corpus/patterns.jsonl"
      - "python scripts/written_texts corpus"
      - "python scripts/written_rewrites corpus/rewrites"
      - "python scripts/grouped.py scripts/taught_texts.py [ ${vars.corpora} ] corpus"

  - name: convert-languages
    help: "Write the corpora of the other languages to corpus/. Run `assets --extra` first."
    script:
      - "python scripts/grouped.py scripts/convert_languages [ ${vars.corpora} ] corpus"

  - name: fit-languages
    help: "Rebuild the other languages' lexicons and weights in the package, and score them. Each needs its md host."
    script:
      - "python scripts/build_languages.py de es fr nb nl"
      - "python scripts/train_languages.py de es fr nb nl"

  - name: parse
    help: "Parse the config's corpora with the host, unless corpus/parses has them already."
    script:
      - "python scripts/grouped.py scripts/parse_corpora.py [ ${vars.config} ] corpus/parses --model [ ${vars.model} ]"

  - name: fit
    help: "Fit the model, and save it with its host in training/model."
    script:
      - >-
        python scripts/grouped.py -m spacy_hiercoref train --config [ ${vars.config} ] --model [ ${vars.model} ]
        --seed ${vars.seed} --cache corpus/parses --output training/model

  - name: fit-speakers
    help: "Fit the model of who speaks each quotation, and add it to training/model."
    script:
      - >-
        python scripts/grouped.py scripts/fit_speakers.py [ ${vars.corpora} ] corpus
        training/model/hier_coref/weights.zip --model [ ${vars.model} ]

  - name: fit-collection
    help: "Fit the package's model of collections, and measure it on ECB+ dev. Run `convert` first."
    script:
      - >-
        python scripts/grouped.py scripts/fit_collection.py [ ${vars.corpora} ] corpus
        --output spacy_hiercoref/data/collection.json

  - name: evaluate-collection
    help: "Measure the package's model of collections on ECB+ dev."
    script:
      - "python scripts/grouped.py scripts/fit_collection.py [ ${vars.corpora} ] corpus"

  - name: evaluate
    help: "Score training/model on OntoGUM dev, and analyse its errors."
    script:
      - "python -m spacy_hiercoref evaluate corpus/ontogum-dev.jsonl --model training/model --cache corpus/parses"
    deps: ["training/model/hier_coref/weights.zip", "corpus/ontogum-dev.jsonl"]

  - name: ship
    help: "Make the weights of training/model the ones in the package."
    script:
      - "python scripts/ship_weights.py training/model/hier_coref/weights.zip spacy_hiercoref/data/weights.zip"
    deps: ["training/model/hier_coref/weights.zip"]

  - name: fit-wording
    help: "Fit the package's models of a name's edges and of an edit's score. Run it after `ship` and `fit-languages`."
    script:
      - "python scripts/grouped.py scripts/fit_clean_names.py [ ${vars.corpora} ] corpus --model [ ${vars.model} ]"
      - "python scripts/grouped.py scripts/fit_wording.py corpus --model [ ${vars.model} ]"

  - name: fit-accurate
    help: "Fine-tune the encoder, join it to the light weights, and save the weights in training/accurate."
    script:
      - >-
        python scripts/grouped.py scripts/train_accurate.py [ ${vars.config} ] training/accurate
        --start-from tests/released/data/0.1.0/accurate.zip --corpora [ ${vars.corpora} ]
        --model [ ${vars.model} ] --seed ${vars.seed}

  - name: fit-accurate-languages
    help: "Fine-tune the other languages' encoder, and put their accurate weights in the package. Each needs its md host."
    script:
      - >-
        python scripts/grouped.py scripts/train_accurate_languages.py [ ${vars.config} ] training/accurate-languages
        --seed ${vars.seed}

  - name: evaluate-accurate
    help: "Score training/accurate on OntoGUM dev, and analyse its errors."
    script:
      - "python -m spacy_hiercoref evaluate corpus/ontogum-dev.jsonl --weights training/accurate --cache corpus/parses"
    deps: ["training/accurate/weights.zip", "corpus/ontogum-dev.jsonl"]

  - name: ship-accurate
    help: "Make the weights of training/accurate the accurate ones in the package."
    script:
      - "python scripts/ship_weights.py training/accurate/weights.zip spacy_hiercoref/data/accurate.zip"
    deps: ["training/accurate/weights.zip"]

  - name: fit-rewriter
    help: "Fit the package's rewriter of follow-up questions, and score it. Run it after `ship-accurate`."
    script:
      - "python scripts/grouped.py scripts/fit_rewriter.py [ ${vars.corpora} ] corpus/rewrites"

  - name: report-accuracy
    help: "Measure the shipped weights, and rewrite the tables in docs/accuracy.md and docs/training.md."
    script:
      - "python scripts/measure_accuracy.py"
      - "python scripts/measure_training.py"
    deps: ["corpus/ontogum-dev.jsonl", "corpus/gap-validation.tsv"]

  - name: report-speed
    help: "Rewrite the tables and the plot of docs/speed.md."
    script:
      - "python -m benchmarks.speed"
      - "python -m benchmarks.speed corpus lone startup --weights accurate"
      - "python -m benchmarks.speed.plot"

  - name: report-jobs
    help: "Print the figures of the docs' other pages."
    script:
      - "python scripts/grouped.py scripts/fit_speakers.py [ ${vars.corpora} ] corpus light --score-only"
      - "python scripts/grouped.py scripts/fit_speakers.py [ ${vars.corpora} ] corpus accurate --score-only"
      - "python scripts/measure_names.py corpus"
      - "python scripts/grouped.py scripts/fit_collection.py [ ${vars.corpora} ] corpus"
      - "python benchmarks/chats.py"
      - "python -m benchmarks.collection"

  - name: report-languages
    help: "Print the other languages' dev figures. Each needs its md host."
    script:
      - >-
        python scripts/measure_languages.py corpus/de-gerdracor-dev.jsonl corpus/es-ancora-dev.jsonl
        corpus/fr-litbank-dev.jsonl corpus/nb-narc-dev.jsonl corpus/nl-openboek-dev.jsonl

  - name: experiments
    help: "Run the papers' experiments, and write their tables to training/reproduce and docs/experiments.md."
    script:
      - "python -m spacy_hiercoref.experiments --corpus corpus --output training/reproduce --page docs/experiments.md"

  - name: fit-own
    help: "Train on vars.train and vars.dev, and save the pipeline in vars.pipeline."
    script:
      - >-
        python scripts/grouped.py -m spacy_hiercoref train [ ${vars.train} ] [ ${vars.dev} ] --model [ ${vars.model} ]
        --seed ${vars.seed} --start-from [ ${vars.start_from} ] --config [ ${vars.own_config} ]
        --cache corpus/parses --output [ ${vars.pipeline} ]

  - name: evaluate-own
    help: "Score vars.pipeline on vars.dev, and analyse its errors."
    script:
      - >-
        python scripts/grouped.py -m spacy_hiercoref evaluate [ ${vars.dev} ] --model [ ${vars.pipeline} ]
        --cache corpus/parses

  - name: package
    help: "Build a wheel of vars.pipeline in packages/."
    script:
      - >-
        python scripts/grouped.py -m spacy package [ ${vars.pipeline} ] packages --name ${vars.name}
        --version ${vars.version} --build wheel --force
    deps: ["${vars.pipeline}"]
