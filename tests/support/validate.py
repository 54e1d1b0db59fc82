"""validate.py SCHEMA SCENARIO...: prints what in each YAML file does not fit the JSON Schema."""

import json
import sys

import jsonschema
import yaml

with open(sys.argv[1], encoding="utf-8") as file:
    schema = json.load(file)
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)

status = 0
for name in sys.argv[2:]:
    with open(name, encoding="utf-8") as file:
        scenario = json.loads(json.dumps(yaml.safe_load(file)))  # makes every key a string
    for error in validator.iter_errors(scenario):
        print(f"{name}: {'.'.join(map(str, error.absolute_path))}: {error.message}")
        status = 1
sys.exit(status)
