"""Which ONNX operators run on CUDA, at opset 17, by the type of their data.

The facts are from the CUDA table of `docs/OperatorKernels.md` in ONNX Runtime's repository. An
operator that is not listed here fails: look it up there, and add it.
"""

import onnx

_FLOATS = "float float16 double"
_GROUPS = {
    f"{_FLOATS} int32 int64 int8 uint8 bool": """Cast Concat ConstantOfShape Expand Flatten Gather
        GatherElements Identity Reshape ScatterElements ScatterND Shape Size Slice Split Squeeze
        Transpose Trilu Unsqueeze""",
    f"{_FLOATS} int32 int64": """Abs Add CumSum Div Equal Greater GreaterOrEqual Less LessOrEqual
        Max Min Mod Mul Neg Pow ReduceMax ReduceMin ReduceSum Sign Sub Tile TopK Where""",
    _FLOATS: """ArgMax ArgMin Conv Einsum Erf Exp Floor Gemm GRU IsNaN LayerNormalization Log
        LogSoftmax LSTM MatMul Reciprocal ReduceLogSumExp ReduceMean Relu Round Sigmoid Softmax
        Softplus Sqrt Tanh""",
    f"{_FLOATS} int64": "Clip GatherND",
    "float double int32 int64": "Range",
    "int8 uint8": "DequantizeLinear",
    "bool": "And Equal GatherND Not Or Xor",
    f"{_FLOATS} bool": "Pad",
}
_KERNELS = {
    f"{operator} of {kind}"
    for kinds, operators in _GROUPS.items()
    for operator in operators.split()
    for kind in kinds.split()
}


def without_kernel(path):
    graph = onnx.shape_inference.infer_shapes(onnx.load(path)).graph
    values = [*graph.input, *graph.value_info, *graph.output]
    types = {value.name: value.type.tensor_type.elem_type for value in values}
    types |= {stored.name: stored.data_type for stored in graph.initializer}

    def described(node):
        # The first input of Where is its condition.
        data = node.input[1 if node.op_type == "Where" else 0]
        return f"{node.op_type} of {onnx.TensorProto.DataType.Name(types.get(data, 0)).lower()}"

    return {described(node) for node in graph.node if node.op_type != "Constant"} - _KERNELS
