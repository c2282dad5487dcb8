import type { Permission } from '@cocos-mcp/contract';
import { PANEL_STYLE, renderSections } from './panel/render';
import { EXTENSION_NAME, type PanelChange, type PanelState } from './panel/state';
import { type Texts, textsFor } from './panel/texts';

const REFRESH_INTERVAL = 1000;

/** Shows the Worker's state and changes settings. It approves nothing. */
class PanelView {
  private readonly shown: string[] = [];
  private error?: string;
  private timer?: ReturnType<typeof setTimeout>;
  private closed = false;

  constructor(private readonly root: HTMLElement) {
    root.addEventListener('click', ({ target }) => this.copy(target as HTMLElement));
    root.addEventListener('change', ({ target }) => {
      const { type, name, checked } = target as HTMLInputElement;
      if (type === 'checkbox') void this.change({ permission: name as Permission, allowed: checked });
    });
    root.addEventListener('submit', (event) => {
      event.preventDefault();
      const desiredPort = Number(new FormData(event.target as HTMLFormElement).get('port'));
      void this.change({ desiredPort });
    });
    void this.keepFresh();
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
  }

  private get texts(): Texts {
    return textsFor(Editor.I18n.getLanguage());
  }

  private async keepFresh(): Promise<void> {
    await this.refresh();
    if (!this.closed) this.timer = setTimeout(() => void this.keepFresh(), REFRESH_INTERVAL);
  }

  private async refresh(): Promise<void> {
    const state: PanelState = await Editor.Message.request(EXTENSION_NAME, 'panel-state').catch(
      (error: Error) => ({
        connection: 'stopped',
        reason: error.message,
      }),
    );
    for (const [index, html] of renderSections(state, this.texts, this.error).entries()) {
      const section = this.root.children[index] ?? this.root.appendChild(document.createElement('section'));
      if (this.shown[index] !== html) section.innerHTML = html;
      this.shown[index] = html;
    }
  }

  private async change(change: PanelChange): Promise<void> {
    this.error = undefined;
    try {
      await Editor.Message.request(EXTENSION_NAME, 'panel-change', change);
    } catch (error) {
      this.error = (error as Error).message;
      // A switch has moved on screen although nothing was stored.
      this.shown.length = 0;
    }
    await this.refresh();
  }

  private copy(button: HTMLElement): void {
    if (button.dataset.copy === undefined) return;
    Editor.Clipboard.write('text', button.dataset.copy);
    button.textContent = this.texts.copied;
    setTimeout(() => button.replaceChildren(this.texts.copy), 1500);
  }
}

let view: PanelView | undefined;

export default Editor.Panel.define({
  template: '<div class="mcp-status"></div>',
  style: PANEL_STYLE,
  $: { root: '.mcp-status' },
  ready() {
    view = new PanelView(this.$.root as HTMLElement);
  },
  close() {
    view?.close();
  },
});
