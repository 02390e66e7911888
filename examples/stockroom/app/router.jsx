import { useEffect, useSyncExternalStore } from 'react';

function subscribe(onChange) {
  addEventListener('popstate', onChange);
  return () => removeEventListener('popstate', onChange);
}

export function usePath() {
  return useSyncExternalStore(subscribe, () => location.pathname);
}

export function navigate(to, { replace = to === location.pathname } = {}) {
  history[replace ? 'replaceState' : 'pushState'](null, '', to);
  dispatchEvent(new PopStateEvent('popstate'));
}

export function Link({ to, children }) {
  function follow(event) {
    event.preventDefault();
    navigate(to);
  }
  return (
    <a href={to} onClick={follow}>
      {children}
    </a>
  );
}

export function Redirect({ to }) {
  useEffect(() => navigate(to, { replace: true }), [to]);
  return null;
}
