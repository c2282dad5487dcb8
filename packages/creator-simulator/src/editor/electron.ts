import { runInNewContext } from 'node:vm';
import { PNG } from 'pngjs';
import { conditions } from './conditions';
import { openPage } from './preview';

interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

const WINDOW: Rect = { x: 0, y: 0, width: 1440, height: 900 };
const PANELS: Record<string, Rect> = {
  hierarchy: { x: 0, y: 64, width: 280, height: 500 },
  scene: { x: 280, y: 64, width: 840, height: 500 },
  inspector: { x: 1120, y: 64, width: 320, height: 836 },
};
const GREY = 0x50;

/** Enough of a DOM to find a panel: each sits in the shadow root of a dock, as in Creator's main window. */
class Element {
  shadowRoot: Element | null = null;

  constructor(
    readonly tagName: string,
    private readonly rect: Rect,
    readonly children: Element[] = [],
    private readonly attributes: Record<string, string> = {},
  ) {}

  getAttribute(name: string): string | null {
    return this.attributes[name] ?? null;
  }

  getBoundingClientRect(): Rect {
    return this.rect;
  }

  /** Understands a tag or `*` with at most one `[attribute="value"]`, and lists of those. */
  matches(selectors: string): boolean {
    return selectors.split(',').some((selector) => {
      const parts = /^([\w*-]*)(?:\[([\w-]+)(?:=["']?([^"'\]]*)["']?)?\])?$/.exec(selector.trim());
      if (!parts) return false;
      const [, tag = '', name, value] = parts;
      const tagFits = ['', '*', this.tagName].includes(tag.toUpperCase());
      return tagFits && (!name || (value ? this.getAttribute(name) === value : name in this.attributes));
    });
  }

  querySelectorAll(selectors: string): Element[] {
    return this.children.flatMap((child) => [
      ...(child.matches(selectors) ? [child] : []),
      ...child.querySelectorAll(selectors),
    ]);
  }

  querySelector(selectors: string): Element | null {
    return this.querySelectorAll(selectors)[0] ?? null;
  }
}

function mainPage(): object {
  const dock = new Element('DOCK-FRAME', WINDOW);
  const frames = Object.entries(PANELS).map(([name, rect]) => new Element('PANEL-FRAME', rect, [], { name }));
  dock.shadowRoot = new Element('', WINDOW, frames);
  const body = new Element('BODY', WINDOW, [dock]);
  return { document: new Element('', WINDOW, [body]) };
}

function nativeImage(width: number, height: number): object {
  const toPNG = (): Buffer => {
    if (width * height === 0) return Buffer.alloc(0);
    const image = new PNG({ width, height });
    image.data.fill(Buffer.from([GREY, GREY, GREY, 0xff]));
    return PNG.sync.write(image);
  };
  return {
    isEmpty: () => width * height === 0,
    getSize: () => ({ width, height }),
    toPNG,
    resize(to: { width?: number; height?: number }): object {
      const scale = to.width ? to.width / width : (to.height ?? height) / height;
      return nativeImage(to.width ?? Math.round(width * scale), to.height ?? Math.round(height * scale));
    },
  };
}

function browserWindow(isMain: boolean): object {
  const isVisible = (): boolean => isMain && !conditions.windowHidden;
  const capturePage = async (rect: Rect = WINDOW): Promise<object> => {
    if (![rect.x, rect.y, rect.width, rect.height].every(Number.isInteger)) {
      throw new TypeError('Error processing argument at index 0, conversion failure');
    }
    if (!isVisible()) return nativeImage(0, 0);
    return nativeImage(
      Math.min(rect.width, WINDOW.width - rect.x),
      Math.min(rect.height, WINDOW.height - rect.y),
    );
  };
  return {
    isVisible,
    isMinimized: () => isMain && conditions.windowHidden,
    webContents: {
      capturePage,
      getZoomFactor: () => 1,
      executeJavaScript: async (code: string): Promise<unknown> =>
        structuredClone(
          await runInNewContext(code, isMain ? mainPage() : { document: new Element('', WINDOW) }),
        ),
    },
  };
}

/** What `require('electron')` gives an extension. A hidden worker window comes first. */
export function electronStandIn(): object {
  const windows = [browserWindow(false), browserWindow(true)];
  return {
    BrowserWindow: { getAllWindows: () => windows },
    shell: { openExternal: async (url: string) => openPage(url) },
  };
}
