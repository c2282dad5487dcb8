const button = (name: string) => ({
  name,
  size: [240, 64],
  components: { Sprite: {}, Button: {} },
  children: [{ name: 'Label', components: { Label: { string: name, fontSize: 28 } } }],
});

/** The 12-node menu that the message budget is stated for. */
export const MENU_SPEC = {
  name: 'Menu',
  components: { Widget: { isAlignHorizontalCenter: true, isAlignVerticalCenter: true } },
  children: [
    { name: 'Bg', components: { Sprite: { color: '#ff0000' } } },
    { name: 'Title', components: { Label: { string: 'My Game', fontSize: 48 } } },
    {
      name: 'Buttons',
      components: { Layout: { type: 'VERTICAL', spacingY: 16 } },
      children: ['Play', 'Options', 'Credits', 'Quit'].map(button),
    },
  ],
};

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
