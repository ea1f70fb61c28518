import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { renderSVG } from 'uqr';

/** Black on white in both themes, since some cameras cannot read an inverted code. */
export function QrCode({ text, label }: { text: string; label: string }): VNode {
  const svg = useMemo(() => renderSVG(text, { ecc: 'M', border: 4 }), [text]);
  return <img class="qr-code" src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt={label} />;
}
