const WHITE_SQUARE = 'db://internal/default_ui/default_sprite_splash.png';

/** Under a Canvas: 9 panels with a Sprite, and 190 children dealt round them, alternately a Label and a Sprite. */
export function treeSpec(): Record<string, unknown> {
  const panels = Array.from({ length: 9 }, (_, i) => ({
    name: `Panel${i}`,
    components: { Sprite: {} },
    children: [] as unknown[],
  }));
  for (let i = 0; i < 190; i++) {
    const child =
      i % 2 === 0
        ? { name: `Text${i}`, components: { Label: { string: `Text ${i}` } } }
        : { name: `Icon${i}`, components: { Sprite: {} } };
    panels[i % 9]?.children.push(child);
  }
  return { children: panels };
}

/** Twelve nodes: a background, a title and four labelled buttons in a column. */
export function menuSpec(): Record<string, unknown> {
  const label = (string: string, fontSize: number): object => ({ Label: { string, fontSize } });
  const button = (name: string): object => ({
    name,
    size: [240, 64],
    components: { Sprite: { spriteFrame: WHITE_SQUARE }, Button: {} },
    children: [{ name: 'Label', components: label(name, 28) }],
  });
  return {
    name: 'Menu',
    components: { Widget: {} },
    children: [
      {
        name: 'Bg',
        size: [400, 560],
        components: { Sprite: { spriteFrame: WHITE_SQUARE, color: '#ff0000' } },
      },
      { name: 'Title', position: [0, 220, 0], components: label('My Game', 48) },
      {
        name: 'Buttons',
        components: { Layout: { type: 'VERTICAL', spacingY: 16 } },
        children: ['Play', 'Options', 'Credits', 'Quit'].map(button),
      },
    ],
  };
}
