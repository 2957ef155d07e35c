# shellcheck shell=bash
# Finds or installs the programs that utils/dev runs.

newest_llvm=22
llvm_major=${NVPTX_EXT_LLVM:-$newest_llvm}
tools=${NVPTX_EXT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/nvptx-ext}
cuda=$tools/cuda-13.2.51
legacy_cuda=$tools/cuda-12.9.86
# conda-forge lacks this one, so only the long tests and the sweeps use it.
newest_cuda=$tools/cuda-13.5.79
cutlass=$tools/cutlass-4.3.5
conda_llvm=$tools/llvm-$llvm_major
# One folder holds all other programs, and not all exist for the newest Python.
conda_python=python=3.13
PATH=$PATH:$tools/programs/bin

say() { printf 'dev: %s\n' "$*" >&2; }
fail() { say "error: $*" && exit 1; }
have() { command -v "$1" >/dev/null; }

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || { printf '%s\n' "$output" >&2 && return 1; }
}

# Usage: install_debian PACKAGE...    False if this is not the way to get them.
install_debian() {
  ((EUID == 0)) && have apt-get || return 1
  if [[ ! ${apt_is_updated-} ]]; then
    say "updating the list of Debian's packages"
    quietly apt-get update || true
    apt_is_updated=yes
  fi
  apt-get install --simulate "$@" &>/dev/null || return 1
  say "installing Debian's $*"
  DEBIAN_FRONTEND=noninteractive quietly apt-get install -y --no-install-recommends "$@"
}

# Usage: install_conda PREFIX PACKAGE...    False if there is no conda.
install_conda() {
  local prefix=$1 client verb=create
  shift
  for client in micromamba mamba conda; do
    have $client || continue
    [[ ! -d $prefix/conda-meta ]] || verb=install
    say "installing conda-forge's $* into $prefix"
    quietly $client $verb -y -p "$prefix" --override-channels -c conda-forge "$@" ||
      fail "$client could not install $*"
    return
  done
  return 1
}

# Usage: need_pypi FOLDER REQUIREMENT...    Makes FOLDER a virtual environment that has them.
need_pypi() {
  local folder=$1 python=$tools/python/bin/python
  shift
  [[ ! -f $folder/requirements || $(<"$folder/requirements") != "$*" ]] || return 0
  [[ -x $python ]] || install_conda "$tools/python" "$conda_python" pip || cannot_install Python
  say "installing PyPI's $* into $folder"
  "$python" -m venv --clear "$folder"
  quietly "$folder/bin/pip" install --no-cache-dir "$@" || fail "pip could not install $*"
  echo "$*" >"$folder/requirements"
}

# Usage: cannot_install WHAT [DEBIAN_PACKAGES]
cannot_install() {
  local conda="micromamba, mamba or conda on PATH, so that it can come from conda-forge"
  [[ ! ${2-} ]] || fail "$1 is missing. Run 'sudo apt-get install $2', or put $conda."
  fail "$1 is missing. Put $conda."
}

# Usage: need PROGRAM DEBIAN_PACKAGE CONDA_PACKAGE
need() {
  have "$1" || { [[ $2 ]] && install_debian "$2"; } ||
    install_conda "$tools/programs" "$3" "$conda_python" || cannot_install "$1" "$2"
}

is_usable_llvm() {
  have "$1" && [[ $("$1" --version) == "$llvm_major".* ]] &&
    [[ -f $("$1" --includedir)/llvm/Pass.h ]]
}

find_llvm() {
  for llvm_config in "llvm-config-$llvm_major" llvm-config "$conda_llvm/bin/llvm-config"; do
    ! is_usable_llvm "$llvm_config" || return 0
  done
  return 1
}

# Sets llvm_config and llvm_bin.
need_llvm() {
  if [[ ${LLVM_CONFIG-} ]]; then
    llvm_config=$LLVM_CONFIG
    is_usable_llvm "$llvm_config" ||
      fail "LLVM_CONFIG=$llvm_config is not the llvm-config of an LLVM $llvm_major with headers"
  elif ! find_llvm; then
    # LLVM's CMake package looks for zlib and zstd.
    local packages=("llvm-$llvm_major-dev" zlib1g-dev libzstd-dev)
    install_debian "${packages[@]}" ||
      install_conda "$conda_llvm" "llvmdev=$llvm_major" zlib ||
      cannot_install "LLVM $llvm_major" "${packages[*]}"
    find_llvm || fail "the LLVM that was installed does not run"
  fi
  llvm_bin=$("$llvm_config" --bindir)
  PATH=$llvm_bin:$PATH
}

# Usage: need_beside_llvm PROGRAM CONDA_PACKAGE [DEBIAN_PACKAGE]    It must match LLVM's version.
need_beside_llvm() {
  local debian=${3:-$1-$llvm_major}
  [[ ! -x $llvm_bin/$1 ]] || return 0
  if [[ $llvm_bin -ef $conda_llvm/bin ]]; then
    install_conda "$conda_llvm" "$2=$llvm_major" || cannot_install "$1"
  else
    install_debian "$debian" || true
  fi
  [[ -x $llvm_bin/$1 ]] ||
    fail "$llvm_bin/$1 is missing. On Debian, run 'sudo apt-get install $debian'."
}

# Prints a rustc whose LLVM is the newest release, or where need_test_tools puts one.
find_rustc() {
  if have rustc && [[ $(rustc -vV 2>&1) == *"LLVM version: $newest_llvm."* ]]; then
    command -v rustc
  else
    echo "$tools/rust/bin/rustc"
  fi
}

need_build_tools() {
  need "${CXX:-c++}" g++ cxx-compiler
  need ar binutils binutils
  need cmake cmake cmake
  need ninja ninja-build ninja
}

# cuda-nvcc-impl brings the headers, and lets nvcc compile them for the benchmark.
# Clang's CUDA headers include one of cuRAND's.
# Usage: need_toolkit FOLDER [PACKAGE...]    The folder's name ends in the version.
need_toolkit() {
  compgen -G "$1/targets/*/include/curand.h" >/dev/null ||
    install_conda "$1" cuda-nvcc-{tools,impl}="${1##*-}" libcurand-dev "${@:2}" ||
    cannot_install "ptxas ${1##*-}"
}
need_cuda() {
  need_toolkit "$cuda" cuda-nvdisasm
  [[ -x $cuda/bin/cuobjdump ]] || install_conda "$cuda" cuda-cuobjdump || cannot_install cuobjdump
}
need_legacy_cuda() {
  need_toolkit "$legacy_cuda"
  [[ -x $legacy_cuda/bin/nvdisasm ]] || install_conda "$legacy_cuda" cuda-nvdisasm=12.9 ||
    cannot_install "nvdisasm 12.9"
}
need_newest_cuda() {
  local version=${newest_cuda##*-}
  need_pypi "$newest_cuda.pip" nvidia-{cuda-nvcc,cuda-crt,nvvm,cuda-nvrtc}"==$version.*" \
    nvidia-cuda-{runtime,nvdisasm,cuobjdump}"==${version%.*}.*" nvidia-{cuda-cccl,curand}
  ln -sfn "$newest_cuda.pip"/lib/python3.*/site-packages/nvidia/cu13 "$newest_cuda"
  # A wheel holds no links, and the linker looks for this name.
  ln -sf libcudart.so.13 "$newest_cuda/lib/libcudart.so"
}

need_cutlass() {
  [[ -d $cutlass/include/cutlass ]] || install_conda "$cutlass" "cutlass=${cutlass##*-}" ||
    cannot_install CUTLASS
}

# conda-forge's mlir has the headers too.
need_mlir() {
  need_beside_llvm mlir-opt mlir "mlir-$llvm_major-tools"
  local package=libmlir-$llvm_major-dev
  [[ -d $("$llvm_config" --includedir)/mlir ]] || install_debian "$package" ||
    fail "MLIR's headers are missing. On Debian, run 'sudo apt-get install $package'."
}

need_test_tools() {
  need python3 python3 python
  need lit "" lit
  need git git git
  need_cuda
  need_legacy_cuda
  if ((llvm_major != newest_llvm)); then
    (llvm_major=$newest_llvm conda_llvm=$tools/llvm-$newest_llvm LLVM_CONFIG='' need_llvm)
    return
  fi
  need_beside_llvm clang clang
  need_beside_llvm clang-linker-wrapper clang "clang-tools-$llvm_major"
  need z3 z3 z3
  need ccache ccache ccache
  need sccache "" sccache
  need_cutlass
  need_mlir
  [[ -x $(find_rustc) ]] || install_conda "$tools/rust" rust=1.95 || cannot_install "rustc 1.95"
}

# The wheel is built and tested with the oldest Python that it supports. Its compiler and its LLVM
# are conda-forge's, which are for an old glibc.
wheel_glibc=2.28
wheel_builder=$tools/manylinux-$wheel_glibc
need_wheel_builder() {
  local oldest
  oldest=$(sed -n 's/^requires-python = ">=\(.*\)"/\1/p' "$1")
  [[ -x $wheel_builder/bin/auditwheel ]] ||
    install_conda "$wheel_builder" "python=$oldest" pip scikit-build-core auditwheel patchelf \
      "llvmdev=$newest_llvm" zlib gxx=14 "sysroot_$(conda_platform)=$wheel_glibc" ||
    cannot_install "the toolchain for the wheel"
}

conda_platform() { uname -m | sed 's/x86_64/64/; s/^/linux-/'; }

need_lint_tools() {
  need_beside_llvm clang-format clang-tools
  need_beside_llvm clang-tidy clang-tools
  need_mlir
  need git git git
  need python3 python3 python
  need shellcheck shellcheck shellcheck
  need mypy mypy mypy
  need ruff "" ruff
}
