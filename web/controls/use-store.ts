import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Store } from "../model/store.ts";

export const StoreContext = createContext<Store | undefined>(undefined);

export function useStore(): Store {
  return useContext(StoreContext)!;
}
