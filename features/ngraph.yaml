features:
  ngraph:
    if: ngraph
    help: Intel nGraph

retired:
  ngraph: {if: not ngraph, message: TensorFlow no longer has it}
