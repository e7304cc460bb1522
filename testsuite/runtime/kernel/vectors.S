/* void call_with_vectors (void (*step) (void), const void *before, void *after, bool streaming)
   Loads z0 to z31 and then p0 to p15 from BEFORE, calls STEP, and stores them in AFTER.  */
	.arch armv8-a+sve

	.macro each_register instruction, address
	.irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
	\instruction z\n, [\address, \n, mul vl]
	.endr
	addvl \address, \address, 16
	addvl \address, \address, 16
	.irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
	\instruction p\n, [\address, \n, mul vl]
	.endr
	.endm

	.globl call_with_vectors
call_with_vectors:
	stp x29, x30, [sp, -96]!
	stp x2, x3, [sp, 16]
	stp d8, d9, [sp, 32]
	stp d10, d11, [sp, 48]
	stp d12, d13, [sp, 64]
	stp d14, d15, [sp, 80]
	tbz x3, 0, 1f
	.inst 0xd503437f /* smstart sm */
1:	each_register ldr, x1
	blr x0
	ldp x2, x3, [sp, 16]
	each_register str, x2
	tbz x3, 0, 2f
	.inst 0xd503427f /* smstop sm */
2:	ldp d8, d9, [sp, 32]
	ldp d10, d11, [sp, 48]
	ldp d12, d13, [sp, 64]
	ldp d14, d15, [sp, 80]
	ldp x29, x30, [sp], 96
	ret

	.section .note.GNU-stack, "", %progbits
