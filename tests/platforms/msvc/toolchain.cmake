# Clang, driven as Microsoft's compiler is, with no SDK.
set(CMAKE_SYSTEM_NAME Windows)
execute_process(COMMAND llvm-config --bindir OUTPUT_VARIABLE llvm OUTPUT_STRIP_TRAILING_WHITESPACE)
set(CMAKE_C_COMPILER "${llvm}/clang-cl")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
