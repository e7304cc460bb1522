/* The runtime has only code, constants and zeroed data.  SPDX-License-Identifier: MIT-0  */
SECTIONS
{
  .text : { *(.text .text.* .rodata .rodata.*) }
  .bss : { *(.bss .bss.*) }
  /DISCARD/ : { *(.comment .note.* .eh_frame) }
}
