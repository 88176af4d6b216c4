//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A shoe's register holds twice the distance from the first position past the cut card, so it is negative until the shoe ends.
#define START(shoe, position) \
	MOVQ (shoe*8)(AX), position; \
	SUBQ CX, position;           \
	ADDQ position, position

// STEP counts a shoe's next round, and moves on by four cards and its third cards.
#define STEP(shoe, position) \
	MOVWLZX (shoe*2)(SI)(position*8), AX; \
	INCL    (DI)(AX*4);                   \
	SHRL    $const_thirdCardsShift, AX;   \
	LEAQ    8(position)(AX*2), position

// func walk(outcomes *[walkingRoom][abreast]Outcome, starts *[abreast]uint, lastStart uint, counts *Counts) (steps int)
TEXT ·walk(SB), NOSPLIT, $0-40
	MOVQ starts+8(FP), AX
	MOVQ lastStart+16(FP), CX
	INCQ CX
	START(0, R8)
	START(1, R9)
	START(2, R10)
	START(3, R11)
	START(4, R12)
	START(5, R13)
	START(6, R14)
	START(7, DX)
	SHLQ $4, CX
	MOVQ outcomes+0(FP), SI
	ADDQ CX, SI
	MOVQ counts+24(FP), DI
	XORQ BX, BX

step:
	STEP(0, R8)
	STEP(1, R9)
	STEP(2, R10)
	STEP(3, R11)
	STEP(4, R12)
	STEP(5, R13)
	STEP(6, R14)
	STEP(7, DX)
	INCQ BX

	// Only the first shoe is looked at until it has ended.
	TESTQ R8, R8
	JS    step
	MOVQ  R9, AX
	ORQ   R10, AX
	ORQ   R11, AX
	ORQ   R12, AX
	ORQ   R13, AX
	ORQ   R14, AX
	ORQ   DX, AX
	JS    step

	MOVQ BX, steps+32(FP)
	RET
