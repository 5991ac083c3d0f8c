// What is the same for every pixel; src/render/light/terms.ts fills it. Points are in true space, in
// the view's turned grid, measured from a whole cell near the view.
// They come as varyings where the GPU has room, for the reason that piece.glsl gives.
#ifdef PASSED_TERMS
flat PASSED vec4 terms[12];
#else
uniform vec4 terms[12];
#endif
#define ambient terms[0].rgb
#define sunColor terms[1].rgb
// Toward the sun, and its softness.
#define sunWay terms[2]
// A point's column and row among a table's bins, and how many of each there are.
#define sunAcross terms[3]
#define sunDown terms[4]
#define sunSide terms[0].w
#define lampAcross terms[5]
#define lampDown terms[6]
#define lampSide terms[1].w
// The sine and cosine of the pitch, and the art pixels of a length of 1 across and upright.
#define trueSpace terms[7]
// A cell's column and row in the fog's texture are x·cell.x + y·cell.y + z, and the last is w.
#define fogAcross terms[8]
#define fogDown terms[9]
#define fogOutside terms[10]
// The share of its texture that one row of a table takes, and one texel of the fog.
#define sunRow terms[11].x
#define lampRow terms[11].y
#define fogTexel terms[11].zw
