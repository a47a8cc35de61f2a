.class public interface abstract Lo/e;
.super Ljava/lang/Object;

.method public abstract a(I)I
.end method
