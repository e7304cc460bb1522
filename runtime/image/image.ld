/* The runtime has only code, constants and zeroed data.  SPDX-License-Identifier: MIT-0  */
SECTIONS
{
  .text : { *(.text .text.*) }
  .rodata : { *(.rodata .rodata.*) }
  /* Small variables come first, where they share a page with the program's.  */
  .bss : { *(.bss) *(.bss.*) }
  .eh_frame : { *(.eh_frame) }
  /DISCARD/ : { *(.comment .note.*) }
}
