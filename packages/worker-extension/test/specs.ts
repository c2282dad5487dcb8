export const setString = (node: string, string: string) => ({
  ops: [{ op: 'set', node, components: { Label: { string } } }],
});

export const script = (name: string, ...properties: string[]) => `import { _decorator, Component } from 'cc';
const { ccclass, property } = _decorator;

@ccclass('${name}')
export class ${name} extends Component {
${properties.map((property) => `  @property ${property} = 1;`).join('\n')}
}
`;
