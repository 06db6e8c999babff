/* Wine 8 lacks this library, from which Rust takes random bytes. This stand-in is for the tests
   under Wine alone, and is in no download. */

#include <windows.h>

BOOLEAN NTAPI SystemFunction036(PVOID bytes, ULONG count);

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return SystemFunction036(bytes, (ULONG)count);
}
