features:
  ngraph:
    help: Intel nGraph
