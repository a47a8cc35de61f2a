#include "go_asm.h"
#include "textflag.h"

// entry.go gives the layout of an entry, and bulk.go the margins that make the
// unchecked loads and stores here safe. A shift takes its count from the low six
// bits of a register, so an entry serves as its own width.

#define ENTRY    AX
#define INDEX    BX  // of ENTRY in the primary table
#define VALUE    CX
#define TEMP     DX
#define IN       SI
#define OUT      DI
#define BITS     R8
#define COUNT    R9  // only its low six bits have meaning
#define TABLE    R10 // d.litLen
#define DST      R11
#define LAST_IN  R12
#define LAST_OUT R13
#define FROM     R14
#define HIGH     R15 // the bits that are no part of an index

#define DISTANCES (decoder_distance-decoder_litLen)

// REFILL counts at least 56 bits, and leaves all 64 valid. No more than 48 are
// consumed before the next, so LOOK_UP never has to wait for one.
#define REFILL \
	SHLXQ COUNT, (IN), TEMP; \
	ORQ   TEMP, BITS;        \
	MOVL  $56, TEMP;         \
	ANDNL TEMP, COUNT, TEMP; \
	SHRL  $3, TEMP;          \
	ADDQ  TEMP, IN;          \
	ORL   $56, COUNT

#define LOOK_UP \
	ANDNL BITS, HIGH, INDEX; \
	MOVQ  (TABLE)(INDEX*8), ENTRY

// WHOLE writes a literal or a whole match, of 24 bits at most, and looks up the
// next entry. A literal is copied out of its own entry.
#define WHOLE(otherwise) \
	TESTL   $const_incomplete, ENTRY; \
	JNE     otherwise;                \
	BZHIQ   ENTRY, BITS, VALUE;       \
	MOVBLZX 1(TABLE)(INDEX*8), TEMP;  \
	SHRXL   TEMP, VALUE, VALUE;       \
	ADDL    4(TABLE)(INDEX*8), VALUE; \
	MOVQ    OUT, FROM;                \
	SUBQ    VALUE, FROM;              \
	CMPQ    FROM, DST;                \
	JLT     otherwise;                \
	SHRXQ   ENTRY, BITS, BITS;        \
	SUBL    ENTRY, COUNT;             \
	LEAQ    4(TABLE)(INDEX*8), TEMP;  \
	TESTL   $const_literal, ENTRY;    \
	CMOVQNE TEMP, FROM;               \
	MOVBLZX 2(TABLE)(INDEX*8), TEMP;  \
	LOOK_UP;                          \
	MOVOU   (FROM), X0;               \
	MOVOU   X0, (OUT);                \
	ADDQ    TEMP, OUT

// VALUE_OF is entry.value. It overwrites TEMP.
#define VALUE_OF(e, upcoming, result) \
	BZHIQ e, upcoming, result;       \
	RORXQ $const_codeShift, e, TEMP; \
	SHRXQ TEMP, result, result;      \
	RORXQ $const_baseShift, e, TEMP; \
	ADDL  TEMP, result

// func bulkBMI2(d *decoder, lastIn, lastOut int)
TEXT ·bulkBMI2(SB), NOSPLIT, $0-24
	MOVQ d+0(FP), AX
	LEAQ decoder_litLen(AX), TABLE
	MOVQ cursor_src(AX), IN
	MOVQ lastIn+8(FP), LAST_IN
	ADDQ IN, LAST_IN
	ADDQ cursor_in(AX), IN
	MOVQ cursor_dst(AX), DST
	MOVQ lastOut+16(FP), LAST_OUT
	ADDQ DST, LAST_OUT
	MOVQ cursor_out(AX), OUT
	ADDQ DST, OUT
	MOVQ cursor_bits(AX), BITS
	MOVQ cursor_count(AX), COUNT
	MOVQ $-(1<<const_litLenBits), HIGH
	REFILL

resume:
	LOOK_UP
	PCALIGN $32

loop:
	CMPQ IN, LAST_IN
	JHI  done
	CMPQ OUT, LAST_OUT
	JHI  done
	REFILL
	WHOLE(general)
	WHOLE(refillGeneral)
	JMP  loop

refillGeneral:
	REFILL

	// Any other entry. Nothing is consumed until it is known to be valid.
general:
	VALUE_OF(ENTRY, BITS, VALUE)
	TESTL $const_lengthOnly, ENTRY
	JEQ   notLength
	SHRXQ ENTRY, BITS, FROM // the bits after the length
	MOVL  $const_distanceBits, INDEX
	BZHIL INDEX, FROM, INDEX
	MOVQ  DISTANCES(TABLE)(INDEX*8), INDEX

distance:
	// INDEX is the distance's entry, and VALUE the length. FROM becomes the distance.
	VALUE_OF(INDEX, FROM, FROM)
	TESTL $(const_link|const_invalid), INDEX
	JNE   notDistance
	MOVQ  OUT, TEMP
	SUBQ  FROM, TEMP
	CMPQ  TEMP, DST
	JLT   done
	ADDL  INDEX, ENTRY
	SHRXQ ENTRY, BITS, BITS
	SUBL  ENTRY, COUNT
	LOOK_UP

	// Copy from TEMP, which is FROM bytes back, until OUT reaches VALUE.
	ADDQ OUT, VALUE
	CMPQ FROM, $const_stride
	JLT  near

far:
	MOVOU (TEMP), X0
	MOVOU X0, (OUT)
	MOVOU 16(TEMP), X0
	MOVOU X0, 16(OUT)
	ADDQ  $32, TEMP
	ADDQ  $32, OUT
	CMPQ  OUT, VALUE
	JCS   far

copied:
	MOVQ VALUE, OUT
	JMP  loop

	// Each copy doubles the repeating pattern until it overfills a register.
	// Half of it is then stored again and again, with no more loads.
near:
	MOVOU (TEMP), X0
	MOVOU X0, (OUT)
	ADDQ  FROM, OUT
	CMPQ  OUT, VALUE
	JCC   copied
	ADDQ  FROM, FROM
	CMPQ  FROM, $const_stride
	JLE   near
	SHRQ  $1, FROM
	MOVOU (TEMP), X0

repeat:
	MOVOU X0, (OUT)
	ADDQ  FROM, OUT
	CMPQ  OUT, VALUE
	JCS   repeat
	JMP   copied

notDistance:
	TESTL $const_link, INDEX
	JEQ   done
	MOVQ  DISTANCES(TABLE)(FROM*8), INDEX
	SHRXQ ENTRY, BITS, FROM
	JMP   distance

notLength:
	TESTL $const_link, ENTRY
	JEQ   notLink
	MOVQ  (TABLE)(VALUE*8), ENTRY
	JMP   general

notLink:
	TESTL $const_literal, ENTRY
	JEQ   done
	MOVB  VALUE, (OUT)
	INCQ  OUT
	SHRXQ ENTRY, BITS, BITS
	SUBL  ENTRY, COUNT
	JMP   resume

done:
	MOVQ d+0(FP), AX
	SUBQ cursor_src(AX), IN
	MOVQ IN, cursor_in(AX)
	SUBQ DST, OUT
	MOVQ OUT, cursor_out(AX)
	MOVQ BITS, cursor_bits(AX)
	ANDQ $63, COUNT
	MOVQ COUNT, cursor_count(AX)
	RET
