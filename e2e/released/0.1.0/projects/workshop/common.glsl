vec4 dimmed(vec4 color, float by) {
  return color * by;
}
