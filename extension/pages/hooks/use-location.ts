import { useLayoutEffect, useState } from 'preact/hooks';

/** `#/review?site=https://a.example` has the path `review`. */
export interface PageLocation {
  path: string;
  params: URLSearchParams;
}

export function linkTo(path: string, params?: Record<string, string>): string {
  return params ? `#/${path}?${new URLSearchParams(params)}` : `#/${path}`;
}

export function navigate(path: string, params?: Record<string, string>): void {
  location.hash = linkTo(path, params);
}

export function useLocation(): PageLocation {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  const [, path = '', query = ''] = /^#\/?([^?]*)\??(.*)$/.exec(hash) ?? [];
  return { path, params: new URLSearchParams(query) };
}
