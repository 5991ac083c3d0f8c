// Covers a region, or all that is drawn, with a picture.
uniform vec4 pictureScroll;
uniform vec4 background;

void main() {
  vec4 region;
  readEntry(region);
  placeCorner(cornerOf(region, region), region);
  inPicture = (onRaster + pictureScroll.xy) / pictureScroll.zw;
  gridSteps = rasterGridSteps;
  gridStarts = rasterGridStarts;
  depthTerms = depthOfLift;
  underlay = background;
}
