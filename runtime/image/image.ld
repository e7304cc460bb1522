/* The runtime has only code, constants and zeroed data.  SPDX-License-Identifier: MIT-0  */
SECTIONS
{
  .text : { *(.text .text.* .rodata .rodata.*) }
  /* Small variables come last, where they share a page with the first slots.  */
  .bss : { *(.bss.large) *(.bss .bss.*) }
  /DISCARD/ : { *(.comment .note.* .eh_frame) }
}
