/** A busy button is disabled, which drops the focus and so deafens its dialog. This gives it back. */
export function keepFocusOnBusyButtons(): void {
  let busy: HTMLButtonElement | undefined;
  new MutationObserver((changes) => {
    for (const { target } of changes) {
      if (!(target instanceof HTMLButtonElement)) continue;
      if (target.disabled) {
        if (target === document.activeElement) busy = target;
      } else if (target === busy) {
        busy = undefined;
        if (document.activeElement === document.body) target.focus({ preventScroll: true });
      }
    }
  }).observe(document.body, { subtree: true, attributeFilter: ['disabled'] });
}
