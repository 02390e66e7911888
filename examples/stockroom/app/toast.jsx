import { createContext, useContext, useEffect, useState } from 'react';

const Toast = createContext();

export const useToast = () => useContext(Toast);

export function Toasts({ children }) {
  const [message, setMessage] = useState(null);
  useEffect(() => {
    if (!message) return;
    const timer = setTimeout(() => setMessage(null), 3000);
    return () => clearTimeout(timer);
  }, [message]);
  return (
    <Toast.Provider value={(text) => setMessage({ text })}>
      {children}
      {message && (
        <div className="toast" role="status">
          {message.text}
        </div>
      )}
    </Toast.Provider>
  );
}
