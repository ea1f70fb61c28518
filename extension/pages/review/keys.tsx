import { Keyboard } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Button } from '../../../shared/ui/button.tsx';
import { Dialog } from '../../../shared/ui/dialog.tsx';

const KEYS: [keys: string[], effect: string][] = [
  [['J', 'K'], 'Next or previous notification'],
  [['D'], 'It belongs on the desktop'],
  [['W'], 'It belongs on the watch'],
  [['U'], 'Take the correction back'],
  [['A'], 'Always do this for its sender'],
  [['O'], 'Open its site'],
  [['Enter'], 'Show or hide its details'],
  [['/'], 'Search'],
  [['?'], 'Show these keys'],
];

/** A bare key, pressed outside any field or dialog. */
export function isShortcut({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const taken = target instanceof Element && target.closest('input:not([type=radio]), select, dialog');
  return !taken && !ctrlKey && !metaKey && !altKey;
}

function moveFocus(by: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>('.decision')];
  const current = rows.findIndex((row) => row.contains(document.activeElement));
  const next = current === -1 ? rows.find((row) => row.getBoundingClientRect().top >= 0) : rows[current + by];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: 'nearest' });
}

/** Handles the keys that move around the page, and offers the list of all keys. */
export function Keys(): VNode {
  const [shown, setShown] = useState(false);
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const action = {
        j: () => moveFocus(1),
        k: () => moveFocus(-1),
        '/': () => document.querySelector<HTMLElement>('input[type=search]')?.focus(),
        '?': () => setShown(true),
      }[event.key.toLowerCase()];
      if (!action || !isShortcut(event)) return;
      event.preventDefault();
      action();
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  return (
    <>
      <Button small variant="quiet" icon={Keyboard} onClick={() => setShown(true)}>
        Keys
      </Button>
      {shown && (
        <Dialog title="Keys" onClose={() => setShown(false)}>
          <dl class="keys">
            {KEYS.map(([keys, effect]) => (
              <div key={effect}>
                <dt class="row">
                  {keys.map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dt>
                <dd>{effect}</dd>
              </div>
            ))}
          </dl>
          <div class="dialog-actions">
            <Button onClick={() => setShown(false)}>Close</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
