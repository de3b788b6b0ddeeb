// The part of the DOM that the scripts for the page use. The project is compiled without the DOM's own types.

export interface PageNode {
  nodeName: string;
  nodeValue: string | null;
  childNodes: Iterable<PageNode>;
  alt?: string;
}

export interface PageElement extends PageNode {
  innerText: string;
  parentElement: PageElement | null;
  scrollTop: number;
  clientHeight: number;
  currentSrc?: string;
  naturalWidth?: number;
  disabled?: boolean;
  activeElement?: PageElement;
  title: string;
  getAttribute(name: string): string | null;
  querySelectorAll(selector: string): Iterable<PageElement>;
  closest(selector: string): PageElement | null;
  scrollIntoView(): void;
  dispatchEvent(event: unknown): boolean;
  click(): void;
  focus(): void;
  select(): void;
}

export interface PageWindow {
  document: PageElement & { execCommand(command: string, showUi: false, value: string): boolean };
  location: { origin: string };
  DataTransfer: new () => { setData(type: string, text: string): void };
  ClipboardEvent: new (type: string, init: object) => unknown;
  KeyboardEvent: new (type: string, init: object) => unknown;
  [state: symbol]: unknown;
}
