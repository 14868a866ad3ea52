import { Button, Classes } from '@blueprintjs/core';
import { FlashIcon, MoonIcon } from '@blueprintjs/icons';
import { createStore, useStore } from './store';

const choiceKey = 'guardianx.theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const isDark = createStore(false);

function applyTheme(): void {
  const choice = localStorage.getItem(choiceKey);
  const dark = choice === null ? systemIsDark.matches : choice === 'dark';
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  document.body.classList.toggle(Classes.DARK, dark);
  isDark.set(dark);
}

/** Follows the system's theme until the user chooses one, in this tab or another. */
export function followTheme(): void {
  systemIsDark.addEventListener('change', applyTheme);
  window.addEventListener('storage', applyTheme);
  applyTheme();
}

export function ThemeToggle() {
  const dark = useStore(isDark);
  const other = dark ? 'light' : 'dark';
  const label = `Switch to ${other} theme`;
  return (
    <Button
      variant="minimal"
      icon={dark ? <FlashIcon /> : <MoonIcon />}
      aria-label={label}
      title={label}
      onClick={() => {
        localStorage.setItem(choiceKey, other);
        applyTheme();
      }}
    />
  );
}
