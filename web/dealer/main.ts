import "../kit/base.css";
import { start } from "./app.ts";

void start();
