// The frame of a surface, its lights, and colours that are worked on in linear light.
surface Lights {
  param paint: color = #c06030;

  layer base { paint.rgb * (ambient + diffuse(normal)) * vertexColor.rgb }

  layer shine blend add {
    let leaning = normalize(normal + (uv.x - 0.5) * tangent + (0.5 - uv.y) * bitangent);
    specular(leaning, 0.2) * #80a0ff.rgb
  }

  layer own blend add opacity 0.2 {
    var sum = vec3(0);
    for light in lights {
      if dot(light.direction, normal) < 0 {
        continue;
      }
      sum += light.color * abs(light.direction);
    }
    sum * view.z + position * 0.1 + 0.2
  }
}
