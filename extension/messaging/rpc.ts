import { browser } from 'wxt/browser';

interface Call {
  service: string;
  method: string;
  args: unknown[];
}

type Answer = { value: unknown } | { error: string };
type Method = (...args: unknown[]) => Promise<unknown>;

/** Lets the extension's own pages call `methods`. Content scripts run inside sites, so they may not. */
export function serve<Service extends object>(service: string, methods: Service): void {
  browser.runtime.onMessage.addListener((call: Call | null, sender, respond: (answer: Answer) => void) => {
    if (call?.service !== service || sender.origin !== location.origin) return false;
    Promise.resolve()
      .then(() => (methods[call.method as keyof Service] as Method)(...call.args))
      .then(
        (value) => respond({ value }),
        (error: unknown) => respond({ error: error instanceof Error ? error.message : String(error) }),
      );
    return true;
  });
}

/** The page's side of `serve`. Arguments and results travel as JSON. */
export function remote<Service extends object>(service: string): Service {
  return new Proxy({} as Service, {
    get:
      (_target, method: string): Method =>
      async (...args) => {
        const answer: Answer = await browser.runtime.sendMessage({ service, method, args } satisfies Call);
        if ('error' in answer) throw new Error(answer.error);
        return answer.value;
      },
  });
}
