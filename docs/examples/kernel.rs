// An exact `%` and a conversion from Rust. `no_core` spares the target's library;
// with `no_std`, all from `mod lang` on is not needed.
//
//   RUSTC_BOOTSTRAP=1 rustc -O --target nvptx64-nvidia-cuda -Ctarget-cpu=sm_90 \
//     -Zllvm-plugins=NVPTXExt.so --emit=asm kernel.rs

#![crate_type = "rlib"]
#![feature(no_core, lang_items, link_llvm_intrinsics, abi_unadjusted)]
#![allow(internal_features)]
#![no_core]

const ROUND_RN: u8 = 2;

unsafe extern "unadjusted" {
    #[link_name = "llvm.nvvm.cvt.float.to.tf32"]
    safe fn float_to_tf32(x: f32, rounding: u8, saturation: u8, relu: bool) -> u32;
}

#[unsafe(no_mangle)]
pub extern "C" fn wrap(x: f32, y: f32) -> f32 {
    x % y
}

#[unsafe(no_mangle)]
pub extern "C" fn to_tf32(x: f32) -> u32 {
    float_to_tf32(x, ROUND_RN, 0, false)
}

mod lang {
    #[lang = "pointee_sized"]
    pub trait PointeeSized {}
    #[lang = "meta_sized"]
    pub trait MetaSized: PointeeSized {}
    #[lang = "sized"]
    pub trait Sized: MetaSized {}
    #[lang = "copy"]
    pub trait Copy {}
    impl Copy for f32 {}
    impl Copy for u8 {}

    #[lang = "rem"]
    pub trait Rem<Rhs = Self> {
        type Output;
        fn rem(self, rhs: Rhs) -> Self::Output;
    }
    impl Rem for f32 {
        type Output = f32;
        fn rem(self, rhs: f32) -> f32 {
            self % rhs
        }
    }
}
