uniform mat4 world_view;
uniform mat4 normal_matrix;
uniform mat4 projectionMatrix;
in vec3 position;
in vec3 normal;
in vec2 texcoord;
in vec4 color;
out vec2 uv;
out vec4 paint;
out vec3 point;
out vec3 facing;

void main() {
  uv = texcoord;
  paint = color;
  facing = mat3(normal_matrix) * normal;
  point = vec3(world_view * vec4(position, 1.0));
  gl_Position = projectionMatrix * vec4(point, 1.0);
}
