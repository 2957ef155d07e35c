"""The kernels of test_triton.py."""

import triton
import triton.language as tl
from triton.language.extra import libdevice


@triton.jit
def attention(out, queries, keys, values, length):
    rows, columns, d = tl.program_id(0) * 64 + tl.arange(0, 64), tl.arange(0, 32), tl.arange(0, 64)
    q = tl.load(queries + rows[:, None] * 64 + d[None, :])
    top = tl.full((64,), -float("inf"), tl.float32)
    weight, total = tl.zeros((64,), tl.float32), tl.zeros((64, 64), tl.float32)
    for start in range(0, length, 32):
        at = (start + columns[:, None]) * 64 + d[None, :]
        scores = tl.dot(q, tl.trans(tl.load(keys + at))) / tl.sqrt(64.0)
        scores = tl.where(rows[:, None] >= start + columns[None, :], scores, -1e6)
        new_top = tl.maximum(top, tl.max(scores, 1))
        decay, powers = tl.exp(top - new_top), tl.exp(scores - new_top[:, None])
        weight = weight * decay + tl.sum(powers, 1)
        total = tl.dot(powers.to(q.dtype), tl.load(values + at), total * decay[:, None])
        top = new_top
    tl.store(out + rows[:, None] * 64 + d[None, :], total / weight[:, None])


@triton.jit
def layer_norm(out, rows, gains, length):
    columns = tl.arange(0, 1024)
    at, inside = tl.program_id(0) * length + columns, columns < length
    row = tl.load(rows + at, mask=inside, other=0).to(tl.float32)
    centred = tl.where(inside, row - tl.sum(row) / length, 0)
    deviation = tl.sqrt(tl.sum(centred * centred) / length + 1e-5)
    tl.store(out + at, centred / deviation * tl.load(gains + columns, mask=inside), mask=inside)


@triton.jit
def multiply_tile(left, right, rows, columns, depth):
    """Each row of left and each column of right is contiguous."""
    k = tl.arange(0, 32)
    total = tl.zeros((64, 64), tl.float32)
    for start in range(0, depth, 32):
        a = tl.load(left + rows[:, None] * depth + start + k[None, :])
        b = tl.load(right + columns[None, :] * depth + start + k[:, None])
        total = tl.dot(a, b, total)
    return total


@triton.jit
def persistent_product(out, left, right, size, depth):
    i, tiles = tl.arange(0, 64), size // 64
    for tile in tl.range(tl.program_id(0), tiles * tiles, tl.num_programs(0)):
        rows, columns = tile // tiles * 64 + i, tile % tiles * 64 + i
        total = multiply_tile(left, right, rows, columns, depth)
        tl.store(out + rows[:, None] * size + columns[None, :], total)


@triton.jit
def mixture_of_experts(out, tokens, experts, routes, chosen, gates, depth):
    i = tl.arange(0, 64)
    rows = tl.load(routes + tl.program_id(0) * 64 + i)
    expert = experts + tl.load(chosen + tl.program_id(0)).to(tl.int64) * 64 * depth
    total = multiply_tile(tokens, expert, rows, i, depth) * tl.load(gates + rows)[:, None]
    gate = tl.inline_asm_elementwise(
        "tanh.approx.f32 $0, $1;", "=r,r", [total], tl.float32, True, 1
    )
    tl.store(out + rows[:, None] * 64 + i[None, :], total * gate)


@triton.jit
def math_functions(out, x):
    i = tl.arange(0, 1024)
    v = tl.load(x + i)
    tl.store(out + i, libdevice.tanh(v) + libdevice.pow(v, v) + libdevice.asin(v) + tl.sqrt(v))


@triton.jit
def cast(out, x):
    i = tl.program_id(0) * 512 + tl.arange(0, 512)
    tl.store(out + i, tl.load(x + i).to(out.dtype.element_ty))


@triton.jit
def cast_scalar(out, x):
    tl.store(out, tl.load(x).to(out.dtype.element_ty))


@triton.jit
def remainder(out, x, y, length: tl.constexpr, how: tl.constexpr):
    i = tl.arange(0, length)
    a, b = tl.load(x + i), tl.load(y + i)
    if how == "%":
        r = a % b
    elif how == "% 7":
        r = a % 7.0
    elif how == "fmod":
        r = libdevice.fmod(a, b)
    else:
        r = tl.extra.cuda.libdevice.remainder(a, b)
    tl.store(out + i, r)


@triton.jit
def remainder_by_constant(out, x, divisor: tl.constexpr, by_library: tl.constexpr):
    i = tl.arange(0, 512)
    a = tl.load(x + i)
    b = tl.full([512], divisor, a.dtype)
    tl.store(out + i, libdevice.fmod(a, b) if by_library else a % b)


@triton.jit
def apply_asm(out, x, text: tl.constexpr):
    i = tl.arange(0, 128)
    tl.store(out + i, tl.inline_asm_elementwise(text, "=r,r", [tl.load(x + i)], tl.int32, True, 1))


@triton.jit
def cast_few(out, x, length: tl.constexpr, rounding: tl.constexpr):
    i = tl.arange(0, length)
    tl.store(out + i, tl.load(x + i).to(out.dtype.element_ty, fp_downcast_rounding=rounding))


@triton.jit
def masked_product(out, left, right, depth):
    i, k = tl.arange(0, 128), tl.arange(0, 128)
    total = tl.zeros((128, 128), tl.float32)
    for start in range(0, depth, 128):
        at, inside = start + k, k < depth - start
        a = tl.load(left + i[:, None] * depth + at[None, :], mask=inside[None, :], other=0.0)
        b = tl.load(right + i[None, :] * depth + at[:, None], mask=inside[:, None], other=0.0)
        total = tl.dot(a, b, total)
    tl.store(out + i[:, None] * 128 + i[None, :], total)


@triton.jit
def scaled_product(out, left, right, scales, format: tl.constexpr, depth: tl.constexpr):
    """Both factors have 32 lines of `depth` bytes, or 64 elements, and share their scales."""
    i, k = tl.arange(0, 32), tl.arange(0, depth)
    a = tl.load(left + i[:, None] * depth + k[None, :])
    b = tl.load(right + i[None, :] * depth + k[:, None])
    s = tl.load(scales + i[:, None] * 2 + tl.arange(0, 2)[None, :])
    tl.store(out + i[:, None] * 32 + i[None, :], tl.dot_scaled(a, s, format, b, s, format))
