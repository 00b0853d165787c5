error-no_document = There is no such document.
error-document_exists =
    Nothing was uploaded yet, as a document of the same name has another text. Pick “Replace it” or “Keep both”, and upload again.
    { $documents }
error-audience_needed = Pick either everyone, or some departments or people.
error-no_source = There is no such source, or it is not yours to read.
error-unknown_office = There is no office called { $office }. Use one of: { $known }
