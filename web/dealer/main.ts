import "../shell/base.css";
import { start } from "./app.ts";

void start();
