export-layout = { $path } is not laid out as an export is, at { $place }: { $cause }.
export-not-json = { $path } is not valid JSON ({ $cause }): export it again, as JSON.
