float StandInShade;

#define UNITY_SHADOW_COORDS(index)
#define UNITY_TRANSFER_SHADOW(output, uv)
#define UNITY_LIGHT_ATTENUATION(name, input, world) float name = 1.0 - StandInShade;
