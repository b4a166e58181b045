/** The functions that Custom Function nodes call, each under a comment that says how to set its node up. */
import type { Printed } from "../target.ts";
import { braces, comment, type Lines } from "../text.ts";
import { graphPorts } from "./graph.ts";
import { LIGHT_PORTS, outputPorts, portOf, portsFor, type Port } from "./ports.ts";

interface GraphNode {
  readonly name: string;
  readonly inputs: readonly Port[];
  readonly outputs: readonly Port[];
  readonly body: Lines;
}

function listed(ports: readonly Port[]): Lines {
  return ports.map(({ type, name, note }) =>
    comment(`  ${type} ${name}${note && `: ${note}`}`, "// "),
  );
}

function nodeText({ name, inputs, outputs, body }: GraphNode): Lines {
  const signature = (precision: string): string => {
    const list = [
      ...inputs.map((port) => `${port.type} ${port.name}`),
      ...outputs.map((port) => `out ${port.type.replace("float", precision)} ${port.name}`),
    ];
    return `void ${name}_${precision}(${list.join(", ")})`;
  };
  const args = [...inputs.map((port) => port.name), ...outputs.map((port) => `Full${port.name}`)];
  return [
    `// In a Custom Function node, set Name to ${name}, and add these inputs:`,
    listed(inputs),
    "// And these outputs:",
    listed(outputs),
    braces(signature("float"), body),
    "",
    "// The work is done in full precision either way, since noise does not survive half.",
    braces(
      signature("half"),
      outputs.map((port) => `${port.type} Full${port.name};`),
      `${name}_float(${args.join(", ")});`,
      outputs.map(
        (port) => `${port.name} = (${port.type.replace("float", "half")})Full${port.name};`,
      ),
    ),
  ];
}

export function colorNode(printed: Printed): Lines {
  const { info, lights, parameters, entryPoints } = printed;
  const { reads, body } = entryPoints["fragment"]!;
  const note = `the colour, with straight alpha${info.cutout ? ". Clip that at 0.5" : ""}`;
  return nodeText({
    name: info.name,
    inputs: [
      ...portsFor(reads),
      ...(lights ? LIGHT_PORTS : []),
      ...graphPorts(printed),
      ...parameters.map(portOf),
    ],
    outputs: [{ type: "float4", name: "Out", note }, ...outputPorts(info).values()],
    body: [lights && [entryPoints["light"]!.body, "SpangleLightColor = LightColor;"], body],
  });
}

export function vertexNode({ info, parameters, entryPoints }: Printed): Lines {
  const { reads, body } = entryPoints["vertex"]!;
  const values = new Set(
    Array.from(reads, (name) => (name === "restPosition" ? "position" : name)),
  );
  const note =
    "add it to the Absolute World position, and transform the sum to Object for the Vertex block";
  return nodeText({
    name: `${info.name}Displace`,
    inputs: [...portsFor(values), ...parameters.map(portOf)],
    outputs: [{ type: "float3", name: "Offset", note }],
    body,
  });
}
