# cmake -DRUSTC=rustc -DRUST_TARGET=TRIPLE -DFROM=ARCHIVE -DTO=ARCHIVE [-DOBJCOPY_FLAGS=...] -P isolate.cmake
#
# Copies the static library so that it can be linked beside another one made from Rust. Link-time optimisation
# hides all of Rust's runtime but its unwinding routine and a few static variables. Every such library defines
# those, so the copy renames them.
cmake_minimum_required(VERSION 3.20)

if(EXISTS "${TO}" AND NOT "${FROM}" IS_NEWER_THAN "${TO}")
  return()
endif()

# rustup's toolchains come with an objcopy that reads every platform's format.
execute_process(COMMAND "${RUSTC}" --print target-libdir OUTPUT_VARIABLE libdir OUTPUT_STRIP_TRAILING_WHITESPACE)
find_program(objcopy NAMES rust-objcopy llvm-objcopy HINTS "${libdir}/../bin")
# It needs the toolchain's LLVM, which is not on its own search path.
set(ENV{LD_LIBRARY_PATH} "${libdir}/../../..")
set(ENV{DYLD_FALLBACK_LIBRARY_PATH} "${libdir}/../../..")

# The variables have capitals for names. Each Rust release mangles them differently, so they are read from the
# library. Apple's symbols have one more leading underscore.
set(routine "(DW\\.ref\\.|_)?rust_eh_personality")
set(variable "_+(RN[A-Za-z0-9]*_|ZN)3std[a-z0-9_]*[0-9][A-Z][A-Z_]+(17h[0-9a-f]+E)?")
file(STRINGS "${FROM}" symbols REGEX "^(${routine}|${variable})$")
list(REMOVE_DUPLICATES symbols)
# Rust's runtime also carries LLVM bitcode, which no linker uses, and which older tools fail to read.
set(flags ${OBJCOPY_FLAGS} --remove-section=.llvmbc --remove-section=__LLVM,__bitcode)
foreach(symbol IN LISTS symbols)
  list(APPEND flags --redefine-sym=${symbol}=${symbol}_gridwave)
  # On ELF platforms, a plugin exports whatever is not hidden.
  if(NOT RUST_TARGET MATCHES "apple|windows")
    list(APPEND flags --set-symbol-visibility=${symbol}=hidden)
  endif()
endforeach()
execute_process(COMMAND "${objcopy}" ${flags} "${FROM}" "${TO}" RESULT_VARIABLE failure)
if(failure)
  message(WARNING "Without llvm-objcopy 19 or later, gridwave's static library may clash with another made from Rust")
  configure_file("${FROM}" "${TO}" COPYONLY)
endif()
