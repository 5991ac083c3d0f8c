// What is the same for every pixel; src/render/light/terms.ts fills it. Points are in true space, in
// the view's turned grid, measured from a whole cell near the view.
// They come as varyings where the GPU has room, for the reason that piece.glsl gives.
#ifdef SUN
#define TERMS 13
#else
#define TERMS 8
#endif
#ifdef PASSED_TERMS
flat PASSED vec4 terms[TERMS];
#else
uniform vec4 terms[TERMS];
#endif
#define ambient terms[0].rgb
// The sine and cosine of the pitch, and the art pixels of a length of 1 across and upright.
#define trueSpace terms[1]
// The `row` of each table, and the share of its texture that one texel of the fog takes.
#define stillRow terms[2].x
#define lampRow terms[2].y
#define fogTexel terms[2].zw
// A cell's column and row in the fog's texture are x·cell.x + y·cell.y + z, and the last is w.
#define fogAcross terms[3]
#define fogDown terms[4]
#define fogOutside terms[5]
// A point's column and row among a table's bins, and how many of each there are.
#define lampAcross terms[6]
#define lampDown terms[7]
#define lampSide terms[0].w
#define sunColor terms[8].rgb
// Toward the sun, and its softness.
#define sunWay terms[9]
#define sunAcross terms[10]
#define sunDown terms[11]
#define stillSide terms[8].w
// The moving casters' bins cover the same space as the still ones', and are this many times as fine.
#define movingSide terms[12].x
#define movingScale terms[12].y
#define movingRow terms[12].z
