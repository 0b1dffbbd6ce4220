/* The mps2-an386 board, a Cortex-M4F. It has more of both, but the program is held to these. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 2M
  RAM : ORIGIN = 0x20000000, LENGTH = 256K
}
