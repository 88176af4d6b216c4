//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define ROTATE(bits, v, spare) \
	VPSRLQ $(64-bits), v, spare; \
	VPSLLQ $bits, v, v;          \
	VPOR   spare, v, v

// func drawPlacesAVX2(random *generator, places *[abreast][room]uint16, size uint, b *bounds)
TEXT ·drawPlacesAVX2(SB), NOSPLIT, $0-32
	MOVQ random+0(FP), AX
	MOVQ places+8(FP), DI
	MOVQ size+16(FP), CX
	MOVQ b+24(FP), SI
	XORQ BX, BX
	XORQ R9, R9
	LEAQ (const_abreast*const_room*2)(DI), R10
	VMOVDQU 0(AX), Y0
	VMOVDQU 32(AX), Y1
	VMOVDQU 64(AX), Y2
	VMOVDQU 96(AX), Y3

draw:
	// Advance the four generators by one step, which leaves 256 random bits in Y4.
	VPADDQ Y0, Y3, Y4
	ROTATE(23, Y4, Y5)
	VPADDQ Y0, Y4, Y4
	VPSLLQ $17, Y1, Y6
	VPXOR  Y0, Y2, Y2
	VPXOR  Y1, Y3, Y3
	VPXOR  Y2, Y1, Y1
	VPXOR  Y3, Y0, Y0
	VPXOR  Y6, Y2, Y2
	ROTATE(45, Y3, Y5)

	// Draw the whole group again if the low half of any product is below its floor.
	VMOVDQU  bounds_choices(SI)(BX*2), Y7
	VMOVDQU  bounds_floor(SI)(BX*2), Y8
	VPMULLW  Y7, Y4, Y5
	VPSUBUSW Y5, Y8, Y5
	VPTEST   Y5, Y5
	JNZ      draw

	VPMULHUW Y7, Y4, Y4
	VPSLLW   $2, Y4, Y4
	VMOVDQU  Y4, (DI)(BX*2)

	// After a shoe's last group, go on with the next shoe. A branch here would often be mispredicted.
	ADDQ    $const_groupSize, BX
	LEAQ    (const_room*2)(DI), R8
	CMPQ    BX, CX
	CMOVQCC R8, DI
	CMOVQCC R9, BX
	CMPQ    DI, R10
	JB      draw

	VMOVDQU Y0, 0(AX)
	VMOVDQU Y1, 32(AX)
	VMOVDQU Y2, 64(AX)
	VMOVDQU Y3, 96(AX)
	VZEROUPPER
	RET
