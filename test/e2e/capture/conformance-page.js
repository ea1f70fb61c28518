// Everything a page can observe about notifications, as plain data. It runs with and without the extension.

const next = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
const nextTask = () => new Promise((resolve) => setTimeout(resolve));

async function outcome(action) {
  let result;
  try {
    result = action();
  } catch (error) {
    return `throws ${error.name}: ${error.message}`;
  }
  return Promise.resolve(result).then(
    (value) => (value instanceof Notification ? 'a notification' : String(value)),
    (error) => `rejects ${error.name}: ${error.message}`,
  );
}

function attributes(notification) {
  const all = {};
  for (const name in notification) {
    if (typeof notification[name] !== 'function') all[name] = notification[name];
  }
  if (Math.abs(all.timestamp - Date.now()) < 60_000) all.timestamp = 'now';
  return JSON.stringify(all);
}

function descriptors(object) {
  const shape = (value) =>
    typeof value === 'function'
      ? [value.name, value.length, /\[native code]/.test(`${value}`)]
      : typeof value;
  return Reflect.ownKeys(object).map((key) => {
    const { value, get, set, ...flags } = Object.getOwnPropertyDescriptor(object, key);
    return [String(key), flags, shape(value), shape(get), shape(set)];
  });
}

function logged(log, title, options) {
  const notification = new Notification(title, options);
  for (const type of ['show', 'close', 'error']) {
    notification.addEventListener(type, () => log.push(`${title} ${type}`));
  }
  return notification;
}

/** Events arrive in order, so whatever was going to fire has fired once a later notification has come and gone. */
async function settled(name) {
  const marker = new Notification(`marker after ${name}`);
  await next(marker, 'show');
  marker.close();
  await next(marker, 'close');
}

const thrower = (message) => () => {
  throw new RangeError(message);
};

const BAD_ARGUMENTS = {
  none: [],
  symbolTitle: [Symbol('title')],
  throwingTitle: [{ toString: thrower('title') }, { dir: 'up' }],
  numberAsOptions: ['t', 1],
  unknownDirection: ['t', { dir: 'up', renotify: true }],
  symbolBody: ['t', { body: Symbol('body') }],
  bigTimestamp: ['t', { timestamp: 1n }],
  throwingGetter: ['t', Object.defineProperty({}, 'tag', { get: thrower('tag') })],
  actionWithoutTitle: ['t', { actions: [{ action: 'a' }] }],
  actionsNotAList: ['t', { actions: {} }],
  placeholderOnButton: ['t', { actions: [{ action: 'a', title: 'A', placeholder: 'p' }] }],
  silentVibration: ['t', { silent: true, vibrate: [], renotify: true }],
  renotifyWithoutTag: ['t', { renotify: true, data: nextTask }],
  unclonableData: ['t', { data: { element: document.documentElement } }],
};

const each = async (cases, action) => {
  const results = {};
  for (const [name, args] of Object.entries(cases)) results[name] = await outcome(() => action(args));
  return results;
};

const probes = {
  shape: () => ({
    global: descriptors(window).find(([name]) => name === 'Notification'),
    statics: descriptors(Notification),
    prototype: descriptors(Notification.prototype),
    registration: descriptors(ServiceWorkerRegistration.prototype),
    parent: Object.getPrototypeOf(Notification) === EventTarget,
    constructorProperty: Notification.prototype.constructor === Notification,
    permission: [Notification.permission, Notification.maxActions],
    globals: Object.getOwnPropertyNames(window).sort().join(),
  }),

  requestPermission: () => Notification.requestPermission(),

  async misuse(registration) {
    return {
      unprintable: (await outcome(() => new Notification(Object.create(null)))).split(':')[0],
      called: await outcome(() => Notification('t')),
      getter: await outcome(() => Notification.prototype.title),
      close: await outcome(() => Notification.prototype.close.call({})),
      show: await outcome(() => registration.showNotification.call({}, 't')),
      list: await outcome(() => registration.getNotifications.call({})),
      actions: await outcome(() => new Notification('t', { actions: [{ action: 'a', title: 'A' }] })),
    };
  },

  constructorErrors: () => each(BAD_ARGUMENTS, (args) => new Notification(...args)),
  showErrors: (registration) => each(BAD_ARGUMENTS, (args) => registration.showNotification(...args)),

  conversions: () =>
    [
      ['bare'],
      [undefined, null],
      [42, { body: null, tag: 7, lang: 'not a language', dir: 'rtl', silent: 1, requireInteraction: 'yes' }],
      [
        { toString: () => 'object \ud800' },
        { icon: 'a b.png', badge: 'http://[', image: '', timestamp: 1.9 },
      ],
      ['pattern', { vibrate: new Set([1, 20_000, -1, '4']), timestamp: new Date(5), data: { list: [1] } }],
      ['one buzz', { vibrate: '12', timestamp: Number.NaN, data: 0, renotify: 1, tag: 'buzz', icon: null }],
      ['inherited', Object.create({ body: 'from the prototype', vibrate: null, silent: null })],
    ].map((args) => attributes(new Notification(...args))),

  readingOrder() {
    const log = [];
    const text = (name) => ({ toString: () => log.push(`${name} as text`) && name });
    const options = { body: text('body'), tag: text('tag') };
    new Notification(text('order'), new Proxy(options, { get: (_, key) => log.push(key) && options[key] }));
    return log;
  },

  instance() {
    const options = { body: 'before', data: { when: new Date(5), seen: new Map([[1, 2]]) } };
    const notification = new Notification('instance', Object.freeze(options));
    options.data.when = null;
    Reflect.set(notification, 'title', 'changed');
    notification.room = 'own property';
    const { data, vibrate, actions } = notification;
    return [
      notification instanceof Notification,
      notification.constructor === Notification,
      `${notification} ${JSON.stringify(notification)} ${notification.title}`,
      [data === notification.data, data.when.getTime(), data.seen.get(1)],
      [vibrate === notification.vibrate, Object.isFrozen(vibrate), Object.isFrozen(actions)],
    ];
  },

  async subclass() {
    class Toast extends Notification {
      #room = 'lobby';
      get label() {
        return `${this.#room}: ${this.title}`;
      }
    }
    const toast = new Toast('subclass');
    const event = await next(toast, 'show');
    return [toast instanceof Toast, toast.label, event.target === toast, Toast.permission];
  },

  async handlers() {
    const log = [];
    const notification = new Notification('handlers');
    notification.onshow = () => log.push('overwritten');
    notification.addEventListener('show', () => log.push('listener'));
    notification.onshow = function (event) {
      log.push(['handler', this === notification, event.constructor.name, event.bubbles, event.cancelable]);
    };
    notification.onerror = 'not a function';
    notification.onclick = () => false;
    notification.onclose = () => log.push('removed');
    notification.onclose = null;
    log.push(notification.onerror, notification.dispatchEvent(new Event('click', { cancelable: true })));
    await next(notification, 'show');
    notification.close();
    await next(notification, 'close');
    return log;
  },

  async closing() {
    const log = [];
    logged(log, 'closed at once').close();
    const notification = logged(log, 'closed twice');
    await next(notification, 'show');
    log.push(notification.close(), notification.close(), 'returned');
    await settled('closing');
    return log.filter((entry) => entry !== 'closed at once show');
  },

  async tags() {
    const log = [];
    const first = logged(log, 'first', { tag: 'room' });
    await next(first, 'show');
    const second = logged(log, 'second', { tag: 'room', renotify: true });
    await next(second, 'show');
    first.close();
    await settled('tags');
    // Chrome's own order varies between two that are raised together, so each has its own log.
    const logs = [[], []];
    const [third, fourth] = logs.map((own, index) => logged(own, `quick ${index}`, { tag: 'room' }));
    await Promise.all([next(third, 'close'), next(fourth, 'show')]);
    await settled('quick tags');
    return [log, logs];
  },

  async tagsAcrossFrames() {
    const frame = document.createElement('iframe');
    frame.src = '/';
    await next(document.body.appendChild(frame), 'load');
    const log = [];
    const ours = logged(log, 'in the page', { tag: 'shared' });
    await next(ours, 'show');
    const theirs = new frame.contentWindow.Notification('in the frame', { tag: 'shared' });
    await Promise.all([next(ours, 'close'), next(theirs, 'show')]);
    return log;
  },

  async persistent(registration) {
    const titles = async (filter) => (await registration.getNotifications(filter)).map(({ title }) => title);
    const actions = [
      { action: 'reply', title: 'Reply', type: 'text', placeholder: 'Say', icon: 'reply.png' },
      { action: 1, title: 2 },
      { action: 'third', title: 'Dropped' },
    ];
    const results = [await outcome(() => registration.showNotification('replaced', { tag: 'b' }))];
    await registration.showNotification('with actions', { tag: 'a', actions, data: { url: '/a' } });
    await registration.showNotification('untagged');
    await registration.showNotification('replacement', { tag: 'b' });
    results.push(await titles(), await titles({ tag: 'b' }), await titles({ tag: 'c' }), await titles(null));
    const [[listed], [again]] = await Promise.all(
      [1, 2].map(() => registration.getNotifications({ tag: 'a' })),
    );
    results.push(attributes(listed), listed instanceof Notification, listed === again);
    listed.close();
    results.push(await titles());
    return results;
  },

  async persistentAcrossFrames(registration) {
    const frame = document.createElement('iframe');
    frame.src = '/';
    await registration.showNotification('before the frame', { tag: 'far', data: { room: 1 } });
    await next(document.body.appendChild(frame), 'load');
    const theirs = await frame.contentWindow.navigator.serviceWorker.ready;
    const until = async (source, count) => {
      for (;;) {
        const list = await source.getNotifications({ tag: 'far' });
        if (list.length === count) return list;
        await nextTask();
      }
    };
    const [listed] = await until(theirs, 1);
    listed.close();
    await until(registration, 0);
    return attributes(listed);
  },
};

export async function observe() {
  await navigator.serviceWorker.register('/sw.js');
  const registration = await navigator.serviceWorker.ready;
  const results = {};
  for (const [name, probe] of Object.entries(probes)) {
    const stuck = new Promise((resolve) => setTimeout(resolve, 10_000, 'never finished'));
    results[name] = await Promise.race([probe(registration), stuck]);
  }
  for (const notification of await registration.getNotifications()) notification.close();
  return JSON.parse(JSON.stringify(results).replaceAll(origin, 'origin'));
}
