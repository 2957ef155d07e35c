# lit defines config and lit_config.
# ruff: noqa: F821
import atexit
import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import lit.formats

source = Path(config.source_dir)
binary = Path(config.binary_dir)
llvm = Path(config.llvm_tools_dir)

config.name = "nvptx-ext"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".test", ".cu", ".td", ".mlir"]
config.excludes = ["Inputs", "Programs"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(binary / "test")
# conda-forge keeps FileCheck and its kin in libexec.
tools = [binary / "bin", llvm, llvm.parent / "libexec/llvm"]
config.environment["PATH"] = os.pathsep.join([*map(str, tools), os.environ["PATH"]])


def ask_dev(role):
    command = [source / "utils/dev", "where", role]
    return Path(subprocess.check_output(command, text=True).strip())


def find_toolkit(chosen, role):
    if chosen:
        return Path(chosen)
    installed = ask_dev(role)
    if role == "cuda" and not installed.exists() and (ptxas := shutil.which("ptxas")):
        return Path(ptxas).resolve().parent.parent
    return installed


def provide(feature, path):
    """CI may skip nothing; elsewhere a missing tool is said loudly."""
    if path.exists():
        config.available_features.add(feature)
        config.environment[feature.upper().replace("-", "_")] = str(path)
    elif os.environ.get("CI"):
        lit_config.fatal(f"{path} is missing; utils/dev test installs it")
    else:
        lit_config.warning(
            f"{path} is missing, so its checks are SKIPPED; utils/dev test installs it"
        )
    return shlex.quote(str(path))


cuda = find_toolkit(config.cuda, "cuda")
legacy_cuda = find_toolkit(config.legacy_cuda, "legacy-cuda")
new_ptxas = provide("ptxas", cuda / "bin/ptxas")
old_ptxas = provide("legacy-ptxas", legacy_cuda / "bin/ptxas")
provide("nvdisasm", cuda / "bin/nvdisasm")
config.environment["CUDA_HOME"] = str(cuda)
headers = next(cuda.glob("targets/*/include"), cuda / "include")

# The other hosts are tested with the newest release alone.
if config.llvm_major == 22:
    config.available_features.add("newest-llvm")
    provide("clang", llvm / "clang")
    provide("mlir", llvm / "mlir-opt")
    config.substitutions.append(
        ("%mlir-plugin", provide("mlir-plugin", binary / "lib/NVPTXExtMLIR.so"))
    )
    provide(
        "legacy-cuda-headers", next(legacy_cuda.glob("targets/*/include"), legacy_cuda / "include")
    )
    provide("python-package", binary / "python/nvptx_ext/libNVPTXExtPython.so")
    config.substitutions.append(("%cutlass", provide("cutlass", ask_dev("cutlass"))))
    provide("cuobjdump", cuda / "bin/cuobjdump")
    for cache in ("ccache", "sccache"):
        config.substitutions.append((f"%{cache}", provide(cache, ask_dev(cache))))
    config.substitutions.append(("%rustc", provide("rustc", ask_dev("rustc"))))
else:
    config.substitutions.append(("%newest-opt", provide("newest-opt", ask_dev("newest-opt"))))
if "long" in lit_config.params:
    config.available_features.add("long")
    # The short tests need nothing from PyPI.
    newest_cuda = ask_dev("newest-cuda")
    config.substitutions.append(("%newest-cuda", provide("newest-cuda", newest_cuda)))
    provide("newest-ptxas", newest_cuda / "bin/ptxas")
if config.route == "selector":
    config.available_features.add("selector")
if config.llvm_major >= 21:
    config.available_features.add("sm_100")
# Many tests make the stock backend abort, and naming its stack frames is slow.
config.environment["LLVM_DISABLE_SYMBOLIZATION"] = "1"
for name in ("HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN"):
    if name in os.environ:
        config.environment[name] = os.environ[name]


def lay_out_for_clang(toolkit):
    """The value of --cuda-path. conda-forge lays a toolkit out otherwise than Clang expects."""
    folder = Path(tempfile.mkdtemp(dir=outside))
    target = next(toolkit.glob("targets/*"), toolkit)
    for part in (toolkit / "bin", toolkit / "nvvm", target / "include", target / "lib"):
        (folder / part.name).symlink_to(part)
    # Otherwise the headers of a toolkit in /usr/local/include would come first.
    return f"{quote(folder)} -isystem {quote(folder / 'include')}"


def quote(path):
    return shlex.quote(str(path))


plugin = quote(binary / "lib/NVPTXExt.so")
python = quote(config.python)
assemble = quote(source / "test/Support/assemble")
# LLVM 19's own passes do not pass its machine verifier.
llc = "nvptx-ext-llc" + " -verify-machineinstrs" * (config.llvm_major >= 21)
padding = " --pad-bytes" * (config.llvm_major < 21)
optimized_passes = shlex.quote("-passes=nvptx-ext-lower,default<O3>")
outside = tempfile.mkdtemp(prefix="nvptx-ext-")
atexit.register(shutil.rmtree, outside)
configure = [
    config.cmake,
    f"-G{config.generator}",
    f"-DCMAKE_CXX_COMPILER={config.cxx}",
    f"-DLLVM_DIR={config.llvm_dir}",
    # The quickest build.
    "-DCMAKE_BUILD_TYPE=None",
    "-DCMAKE_UNITY_BUILD=ON",
    "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0",
]
config.substitutions += [
    # lit leaves its own paths unquoted, and a checkout's may have spaces.
    *((rf"%{name}\b", f"'%{name}'") for name in "sSt"),
    # Prints PTX that ptxas has accepted. %llc is for MIR and for errors.
    ("%ptx", f"{assemble} {llc} -o -"),
    ("%llc", llc),
    ("%unfuse", quote(source / "test/Support/unfuse")),
    # The target with the most conversions.
    ("%rich-sm", "sm_100a" if "sm_100" in config.available_features else "sm_90a"),
    ("%lower", f"opt -load-pass-plugin={plugin} -passes=nvptx-ext-lower"),
    ("%optimized", f"opt -load-pass-plugin={plugin} -nvptx-ext-emulate {optimized_passes}"),
    ("%configure", shlex.join(configure)),
    ("%outside", quote(outside)),
    ("%cmake", quote(config.cmake)),
    ("%cpack", quote(config.cpack)),
    ("%llvm-dir", quote(config.llvm_dir)),
    ("%cuda-for-clang", lay_out_for_clang(cuda)),
    ("%legacy-cuda-for-clang", lay_out_for_clang(legacy_cuda)),
    ("%cuda-root", quote(cuda)),
    ("%legacy-cuda-root", quote(legacy_cuda)),
    ("%assemble", assemble),
    ("%new-ptxas", new_ptxas),
    ("%old-ptxas", old_ptxas),
    (
        "%mlir-pipeline",
        shlex.quote(
            "--pass-pipeline=builtin.module(nvptx-ext-convert-arith,gpu-lower-to-nvvm-pipeline"
            "{cubin-chip=sm_80 cubin-features=+ptx70 cubin-format=isa})"
        ),
    ),
    ("%extract-ptx", f"{assemble} {python} {quote(source / 'test/Support/extract_ptx.py')}"),
    ("%expect", f"{python} {quote(source / 'test/Support/expect.py')}"),
    ("%plugin", plugin),
    ("%python", python),
    ("%remainders", f"{python} {quote(source / 'utils/bench/make_remainders.py')}"),
    ("%conversions", f"{python} {quote(source / 'utils/bench/make_conversions.py')}{padding}"),
    ("%cuda-include", provide("cuda-headers", headers)),
    ("%cxx", quote(config.cxx)),
    ("%libdevice", provide("libdevice", cuda / "nvvm/libdevice/libdevice.10.bc")),
    ("%products", f"{python} {quote(source / 'utils/bench/make_products.py')}"),
    ("%math", f"{python} {quote(source / 'utils/bench/make_math.py')}"),
    ("%bench", f"{python} {quote(source / 'utils/bench')}"),
    (
        "%tools",
        f"--llvm={quote(llvm)} --cuda={quote(cuda)} --build={quote(binary)} "
        f"--legacy-cuda={quote(legacy_cuda)} "
        f"--cutlass={quote(ask_dev('cutlass'))}",
    ),
    ("%root", quote(source)),
    ("%build", quote(binary)),
    ("%includedir", quote(config.llvm_include_dir)),
]
