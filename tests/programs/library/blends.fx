/// Every blend mode, each on its own rows, over a picture that is partly clear.
effect Blends {
  let row = int(pixel.y) % 27;
  let paint = vec4(0.53 + 0.44 * sin(uv.x * vec3(7, 11, 17) + vec3(0, 2, 4)), 0.9);

  layer ground { vec4(0.5 + 0.47 * cos(uv.x * vec3(13, 5, 9) + uv.y * 3), min(0.5 + uv.x, 1)) }

  layer normalRow blend normal opacity float(row == 0) { paint }

  layer addRow blend add opacity float(row == 1) { paint }

  layer subtractRow blend subtract opacity float(row == 2) { paint }

  layer multiplyRow blend multiply opacity float(row == 3) { paint }

  layer screenRow blend screen opacity float(row == 4) { paint }

  layer overlayRow blend overlay opacity float(row == 5) { paint }

  layer darkenRow blend darken opacity float(row == 6) { paint }

  layer lightenRow blend lighten opacity float(row == 7) { paint }

  layer colorDodgeRow blend colorDodge opacity float(row == 8) { paint }

  layer colorBurnRow blend colorBurn opacity float(row == 9) { paint }

  layer hardLightRow blend hardLight opacity float(row == 10) { paint }

  layer softLightRow blend softLight opacity float(row == 11) { paint }

  layer differenceRow blend difference opacity float(row == 12) { paint }

  layer exclusionRow blend exclusion opacity float(row == 13) { paint }

  layer hueRow blend hue opacity float(row == 14) { paint }

  layer saturationRow blend saturation opacity float(row == 15) { paint }

  layer colorRow blend color opacity float(row == 16) { paint }

  layer luminosityRow blend luminosity opacity float(row == 17) { paint }

  layer divideRow blend divide opacity float(row == 18) { paint }

  layer linearBurnRow blend linearBurn opacity float(row == 19) { paint }

  layer linearDodgeRow blend linearDodge opacity float(row == 20) { paint }

  layer linearLightRow blend linearLight opacity float(row == 21) { paint }

  layer linearLightAddSubRow blend linearLightAddSub opacity float(row == 22) { paint }

  layer vividLightRow blend vividLight opacity float(row == 23) { paint }

  layer pinLightRow blend pinLight opacity float(row == 24) { paint }

  layer hardMixRow blend hardMix opacity float(row == 25) { paint }

  layer negationRow blend negation opacity float(row == 26) { paint }
}
