# In alternativa a corso.py, da questa cartella:
#   conda env create -f environment.yml && conda activate alberi && corso
name: alberi
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  # Le stesse versioni che hanno prodotto i risultati salvati nelle lezioni.
  - pip:
      - --constraint requirements.txt
      - --editable .
