import './charts.css';
import { type PlotOptions, plot } from '@observablehq/plot';
import type { ComponentChildren, VNode } from 'preact';
import { type Inputs, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Scroller } from './scroller.tsx';

interface ChartProps {
  /** What the picture shows, for those who cannot see it. The figures belong in a `Numbers` table. */
  summary: string;
  draw: (width: number) => PlotOptions;
  /** It is drawn again when one of these changes. */
  inputs: Inputs;
}

export function Chart({ summary, draw, inputs }: ChartProps): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (width === 0) return;
    const picture = plot({ width, ...draw(width) });
    picture.ariaHidden = 'true';
    frame.current?.replaceChildren(picture);
  }, [width, ...inputs]);

  return <div ref={frame} class="chart" role="img" aria-label={summary} />;
}

export interface LegendEntry {
  label: string;
  colour: string;
  /** A line's `stroke-dasharray`. Without it the swatch is a block. */
  dashes?: string;
}

export function Legend({ entries }: { entries: LegendEntry[] }): VNode {
  return (
    <ul class="legend plain-list row muted" aria-hidden>
      {entries.map(({ label, colour, dashes }) => (
        <li key={label}>
          <svg
            viewBox="0 0 20 10"
            width={dashes ? 20 : 10}
            height={10}
            preserveAspectRatio="none"
            aria-hidden
          >
            <path d="M0 5H20" stroke={colour} stroke-width={dashes ? 2 : 10} stroke-dasharray={dashes} />
          </svg>
          {label}
        </li>
      ))}
    </ul>
  );
}

interface NumbersProps {
  /** Names the table. */
  caption: string;
  summary?: string;
  columns: string[];
  /** The first cell of each row is its heading. Called only once the table is opened. */
  rows: () => string[][];
  children?: ComponentChildren;
}

/** A chart's figures as a table, on demand. */
export function Numbers({
  caption,
  summary = 'Show the numbers',
  columns,
  rows,
  children,
}: NumbersProps): VNode {
  const [open, setOpen] = useState(false);
  return (
    <details class="numbers small" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && (
        <div class="stack">
          {children}
          <Scroller label={`${caption}, as a table`}>
            <table class="table numeric">
              <caption class="visually-hidden">{caption}</caption>
              <thead>
                <tr>
                  {columns.map((column) => (
                    <th key={column} scope="col">
                      {column}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {rows().map(([heading, ...cells], row) => (
                  <tr key={row}>
                    <th scope="row">{heading}</th>
                    {cells.map((cell, column) => (
                      <td key={column}>{cell}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </Scroller>
        </div>
      )}
    </details>
  );
}
