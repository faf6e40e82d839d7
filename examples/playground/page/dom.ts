export function find<Kind extends Element>(selector: string, kind: new () => Kind): Kind {
    const found = document.querySelector(selector);
    if (!(found instanceof kind)) throw new Error(`The page has no ${selector}.`);
    return found;
}

/** Leaves text alone if it is the same, so that it can be selected. */
export function write(element: Element | undefined, text: string): void {
    if (element && element.textContent !== text) element.textContent = text;
}
