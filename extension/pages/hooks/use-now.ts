import { useEffect, useState } from 'preact/hooks';
import { SECOND } from '../../../shared/time.ts';

/** The time, in a component that renders again at this interval. */
export function useNow(intervalMs: number = 15 * SECOND): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
  return Date.now();
}
