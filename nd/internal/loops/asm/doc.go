// Package asm is the generated assembly. Its algorithms are in gen/algo.
package asm
