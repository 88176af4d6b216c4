import "./commitment.css";
import { type Child, div, html } from "./dom.ts";

/** Shows a commitment, a disclosure or a seed under its name. It shows nothing if the value is missing. */
export const commitment = (name: string, value: string | undefined): Child =>
  value && div("commitment", name, html("code", {}, value));
