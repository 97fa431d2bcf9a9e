type: vedette.pipelines.VedetteComponent

attributes:
  config: vedette.yaml
  key_prefix: vedette
